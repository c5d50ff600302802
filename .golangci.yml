version: "2"
run:
  build-tags: [browser, slurm, tex, examples]
linters:
  default: standard
  enable: [depguard, errorlint, exhaustive, gocognit, gocritic, nilerr, nolintlint, revive, unconvert, unparam, wastedassign]
  settings:
    errcheck:
      exclude-functions: ["(*os.File).Close"] # Only read-only files leave it unchecked.
    exhaustive:
      default-signifies-exhaustive: true
    # Imports point down the layers of docs/architecture.md. Each rule names a layer, and lists the folders below it,
    # which must not import it. Tests may import from above.
    depguard:
      rules:
        cli:
          files:
            - "**/internal/{paper,compare,solve,screen,audit,publish,render,study,scenario,method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/cli
        commands:
          files:
            - "**/internal/{publish,render,study,scenario,method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/paper
            - pkg: example.com/imputesim/internal/compare
            - pkg: example.com/imputesim/internal/solve
            - pkg: example.com/imputesim/internal/screen
            - pkg: example.com/imputesim/internal/audit
        publish:
          files:
            - "**/internal/{render,study,scenario,method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/publish
        render:
          files:
            - "**/internal/{study,scenario,method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/render
            - pkg: example.com/imputesim/plots
        study:
          files:
            - "**/internal/{scenario,method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/study
        scenario:
          files:
            - "**/internal/{method,features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/scenario
        method:
          files:
            - "**/internal/{features,engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/method
        features:
          files:
            - "**/internal/{engine,pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/features
        engine:
          files:
            - "**/internal/{pipeline,measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/engine
        pipeline:
          files:
            - "**/internal/{measure,source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/pipeline
        measure:
          files:
            - "**/internal/{source,numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/measure
        source:
          files:
            - "**/internal/{numeric,host}/**"
            - "**/{estimator,plots}/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/source
        estimator:
          files:
            - "**/internal/{numeric,host}/**"
            - "**/plots/*.go"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/estimator
        numeric:
          files:
            - "**/internal/host/**"
            - "!$test"
          deny:
            - pkg: example.com/imputesim/internal/numeric
        population: # These see keys, methods and measures, whatever is simulated.
          files: ["**/internal/{publish,render,study}/**", "!$test"]
          deny:
            - pkg: example.com/imputesim/internal/source
        paper: # The general tool knows nothing of the paper's study.
          files: ["**/internal/{compare,solve,screen,audit}/**", "**/sim/*.go"]
          deny:
            - pkg: example.com/imputesim/internal/paper
        yaml: # This library and the next are no longer kept upstream, so one package wraps each.
          files: ["$all", "!**/internal/scenario/*.go"]
          deny:
            - pkg: gopkg.in/yaml.v3
        rand:
          files: ["$all", "!**/internal/numeric/rng/*.go"]
          deny:
            - pkg: golang.org/x/exp/rand
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
  max-issues-per-linter: 0
