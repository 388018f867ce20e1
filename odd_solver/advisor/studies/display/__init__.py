"""The results of studies as text and as pictures."""
