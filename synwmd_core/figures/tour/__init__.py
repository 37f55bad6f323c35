"""The Tour's slides. Every caption is made from the texts' own results."""
