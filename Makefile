PROGRAM := bin/imputesim
RSCRIPT ?= Rscript
PYTHON ?= python3
FUZZ_INPUTS ?= 30000
GATE := scenarios/gate
EXAMPLES := docs/examples
SCRATCH := bin/scratch
VECTOR := $(addprefix ./internal/numeric/,kernel gram nearest forest)
UNOPTIMISED := -gcflags='all=-N -l -dwarf=false' # Compiles a quarter faster, where the code's speed doesn't matter.
STAMP = -X example.com/imputesim/internal/host/version.described=$(shell test -e .git && git describe --tags --always --dirty)

.PHONY: sweep help build dist test test-race test-race-cli test-browser test-tex test-slurm test-examples test-portable test-arm64 fuzz check baseline lint cross bench

sweep: build ## Run the whole study into results/
	$(PROGRAM) sweep

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/imputesim
	go build -ldflags '$(STAMP)' -o $(PROGRAM) ./cmd/imputesim

dist: build ## Build archives for Linux, macOS and Windows into dist/, with licence notices and checksums
	go run ./internal/dev/dist "$$($(PROGRAM) --version | cut -d ' ' -f 3)" '$(STAMP)'

test: ## Run the tests that need only Go
	go test ./...

test-race: ## Run the worker pool and its users under the race detector
	go test -race ./internal/engine ./internal/study/estimates ./internal/study/store ./internal/host/outdir
	go test -race -run '^Test(SameBytes|AFailedSave)' ./internal/study

test-race-cli: ## Run whole commands, figures included, under the race detector
	go test -race -run '^Test(RunWrites|TuneWrites)' ./internal/cli

test-browser: ## Open the pages in Chromium (needs chromium on PATH)
	go test -count=1 -tags browser -run Browser ./internal/cli

test-tex: ## Set the tables and a figure in LaTeX (needs pdflatex, booktabs and poppler)
	go test -count=1 -tags tex -run TeX ./internal/cli

test-slurm: ## Run a job array on a local Slurm (needs root, slurm-wlm and munge)
	go test -count=1 -tags slurm -run SlurmArray ./internal/cli

test-examples: build ## Run the R and Python examples, and compare with mice, scikit-learn and R (needs them, and pandas)
	PYTHON=$(PYTHON) RSCRIPT=$(RSCRIPT) go test -count=1 -tags examples -run 'AuditExample|TableExample|Peer' ./internal/cli ./internal/pipeline
	$(PROGRAM) check $(EXAMPLES)/pmm.yaml -- $(RSCRIPT) $(EXAMPLES)/pmm.R
	$(PROGRAM) check $(EXAMPLES)/regression.yaml -- $(PYTHON) $(EXAMPLES)/regression.py
	$(PROGRAM) run power-carried --set n=12 --set mechanism=mar --replicates 3000 --save-estimates --no-plots --quiet --out $(SCRATCH)/own
	$(RSCRIPT) $(EXAMPLES)/measures.R $(SCRATCH)/own/estimates.csv $(SCRATCH)/own/summary.csv

test-portable: ## Run the vector paths' users with AVX2 off
	GODEBUG=cpu.avx2=off go test -short $(VECTOR) ./estimator ./internal/pipeline

test-arm64: ## Check that the vector paths' twins give the same bits on arm64 (needs qemu-aarch64)
	GOARCH=arm64 go test -short -vet=off -exec qemu-aarch64 $(VECTOR)

# Without a cap, Go spends the whole budget shrinking the first inputs that it finds.
FUZZ = go test $(UNOPTIMISED) -run NONE -fuzzminimizetime 100x -fuzztime $(FUZZ_INPUTS)x -fuzz
fuzz: ## Fuzz the readers of scenarios, quoted fields and sample names, each with FUZZ_INPUTS inputs
	$(FUZZ) FuzzParse ./internal/scenario
	$(FUZZ) FuzzStrayQuotes ./internal/host/table
	$(FUZZ) FuzzQuotedField ./internal/host/table
	$(FUZZ) FuzzSampleNames ./internal/features

check: build ## Gate the built-in methods against the committed baselines
	$(PROGRAM) check $(GATE)/statistics.yaml --baseline $(GATE)/baseline.csv --seed 2
	$(PROGRAM) check $(GATE)/imputers.yaml --baseline $(GATE)/imputers.csv --seed 2
	$(PROGRAM) check $(GATE)/tables.yaml --baseline $(GATE)/tables.csv --seed 2

baseline: build ## Rewrite those baselines, after a method is added or corrected
	$(PROGRAM) run $(GATE)/statistics.yaml --no-plots --quiet --out $(SCRATCH)/statistics
	cp $(SCRATCH)/statistics/summary.csv $(GATE)/baseline.csv
	$(PROGRAM) run $(GATE)/imputers.yaml --no-plots --quiet --out $(SCRATCH)/imputers
	cp $(SCRATCH)/imputers/summary.csv $(GATE)/imputers.csv
	$(PROGRAM) run $(GATE)/tables.yaml --no-plots --quiet --out $(SCRATCH)/tables
	cp $(SCRATCH)/tables/summary.csv $(GATE)/tables.csv

lint: ## Run go vet and golangci-lint
	go vet -tags browser,slurm,tex,examples ./...
	golangci-lint run

cross: ## Compile everything for Windows, and the packages that differ by system or processor for macOS on arm64
	GOOS=darwin GOARCH=arm64 go build $(UNOPTIMISED) $(addprefix ./internal/host/,child interrupt outdir) $(VECTOR)
	GOOS=windows GOARCH=amd64 go build $(UNOPTIMISED) ./...

bench: build ## Time the program beside C, R and Python; SECTIONS=all runs every part, and PAGE=docs/performance.md rewrites its tables (needs gcc)
	PYTHON=$(PYTHON) RSCRIPT=$(RSCRIPT) go run ./internal/dev/bench -page '$(PAGE)' $(PROGRAM) $(SECTIONS)
