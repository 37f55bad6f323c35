"""The only rules that may equate two spellings, or overrule the model: values, codes and known terms."""
