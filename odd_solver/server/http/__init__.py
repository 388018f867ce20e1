"""The JSON operations and the page over HTTP. It needs the `server` extra."""
