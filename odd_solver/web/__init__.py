"""The solver for browsers and for JavaScript.

`page/` is the page for the table, `client/` the npm package, and `hosted/` the Python in the package's worker.
`offline/` is what the static site adds to the page, and `build/` makes the package and the site.
"""
