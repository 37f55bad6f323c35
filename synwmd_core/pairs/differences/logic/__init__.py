"""Rules of logic and wording. They name a difference and give evidence, and the model may overrule them."""
