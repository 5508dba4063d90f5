version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilerr, revive, unconvert]
  settings:
    errcheck:
      exclude-functions:
        # Printing to a terminal or a buffer has nobody left to report to.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      mode: restricted
  exclusions:
    paths: [node_modules]
formatters:
  enable: [gofmt]
run:
  timeout: 10m
  allow-serial-runners: true
