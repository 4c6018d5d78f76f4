EXE ?= baiqi

.PHONY: build test profile release

# OpenBench names the compiler as CC=go, which cgo would take for a C compiler.
unexport CC

# EVALFILE=FILE builds in those weights, in place of their game's own.
build:
ifdef EVALFILE
	go run ./cmd/baiqi/internal/evalfile "$(EVALFILE)" >"$(EXE).overlay" && go build -overlay "$(EXE).overlay" -o "$(EXE)" ./cmd/baiqi; \
	status=$$?; rm -f "$(EXE).overlay"; exit $$status
else
	go build -o "$(EXE)" ./cmd/baiqi
endif

test:
	go test ./...

# Renews the profile that guides the compiler. Xiangqi is run apart, so that it outweighs any one other game.
profile:
	go build -pgo=off -o "$(EXE)" ./cmd/baiqi
	"$(abspath $(EXE))" bench --nodes 800000 --profile cpu && mv cpu.pprof search.pprof
	for perft in xiangqi:5 feima:5 zhonghua:4 liaozhai-fox:4 zigui:5 zigui-hidden:7 deer-fox:7 tiger-lion:6; do \
		"$(abspath $(EXE))" perft $${perft%:*} $${perft#*:} --profile cpu >/dev/null && mv cpu.pprof $${perft%:*}.pprof || exit; done
	"$(abspath $(EXE))" bench --variant all --nodes 120000 --profile cpu >/dev/null
	go tool pprof -proto *.pprof >cmd/baiqi/default.pgo
	rm *.pprof

# One archive for each system, in dist/. The version is the git tag's unless VERSION is given.
release:
	scripts/release.sh $(VERSION)
