"""Turns a JSON request into its reply. It does no input or output, and starts no threads or processes."""
