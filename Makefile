PROGRAM := bin/imputesim

.PHONY: build sweep test

sweep: build ## Run the whole study into results/
	$(PROGRAM) sweep

build: ## Build bin/imputesim
	go build -o $(PROGRAM) ./cmd/imputesim

test: ## Run the tests that need only Go
	go test ./...
