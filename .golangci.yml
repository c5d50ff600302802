version: "2"
run:
  build-tags: [browser, slurm, tex, examples]
linters:
  default: standard
  enable: [errorlint, exhaustive, gocognit, gocritic, nilerr, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions: ["(*os.File).Close"] # Only read-only files leave it unchecked.
    exhaustive:
      default-signifies-exhaustive: true
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
