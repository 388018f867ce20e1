"""The rules of Karak."""
