"""Positions in words: `text` read into the fields of a request, and fields written back as words.

A text passes through these modules in turn:

- `tokens` cuts it into numbers, names and the keywords of `vocabulary`. `lexicon` knows the names on the cards.
- `parser` covers the tokens with the patterns of `phrases` and the dice of `dice_spans`, which gives `facts`.
- `names` and `name_lists` decide what each name refers to.
- `owners`, with `seats` and `claims`, decides whom each fact is about.
- `fields` fills a `draft` from the facts, by way of `table_fields`, `party_fields`, `hero_fields` and `roll_or_hand`.
- `requests` merges those fields with the caller's own. It is the one module that other packages need for reading.

`writing` goes the other way.
"""
