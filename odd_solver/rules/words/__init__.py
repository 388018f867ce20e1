"""Positions in words: `text` read into the fields of a request, and fields written back as words.

A text passes through these modules in turn:

- `tokens` cuts it into numbers, names and the keywords of `vocabulary`. `lexicon` knows the names on the cards.
- `parser` covers the tokens with the patterns of `phrases` and the dice of `dice_spans`, which gives `facts`.
- `names` decides what each name refers to, and `owners` which hero or boss each fact is about.
- `fields` and `hero_fields` turn the facts into fields, and `requests` merges those with the caller's own.

`writing` goes the other way.
"""
