VERSUS = --manifest-path benches/versus/Cargo.toml
OWN_GAME = --manifest-path benches/own_game/Cargo.toml

.PHONY: run tracy test sanitize counts lint bench frames servers editor passes versus figures

# make run [ARGS="run crowd"]
run:
	@.ci/setup run
	cargo build --release --locked --package linefill-launcher
	target/release/linefill $(ARGS)

# make tracy [ARGS="run crowd"]
tracy:
	@.ci/setup tracy
	cargo run --profile profiling --locked --package linefill-launcher --features tracy -- $(ARGS)

# The last line draws with the system's own driver, which the tests may not have used.
test:
	@.ci/setup test
	cargo test --locked --workspace --no-run
	.ci/with-vulkan cargo test --locked --workspace --no-fail-fast
	cargo test --locked $(OWN_GAME) --target-dir target --all-targets
	.ci/check-server
	target/debug/linefill run room --headless --ticks 2 --size 64x64 --quality high >/dev/null

# Sanitizers are unstable, hence the bootstrap. Naming the target keeps them out of build scripts.
# ThreadSanitizer has to see inside the standard library's locks, so it builds that too, in a folder
# of its own so that the two builds do not undo each other.
sanitize:
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address cargo test --locked --target host-tuple \
		--package linefill-ecs --lib --tests -- --skip mistakes_get_messages
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=thread .ci/with-rust-src cargo test --locked -Zbuild-std \
		--target host-tuple --target-dir target/thread --package linefill-ecs \
		$(addprefix --test ,overlap schedule order events states queries)

# make counts [STORE=1]
counts:
	@.ci/setup counts
	cargo run --release --locked --package linefill-benches --bin counts -- $(if $(STORE),--store)

lint:
	@.ci/setup lint
	cargo fmt --all --check
	cargo fmt $(VERSUS) --check
	cargo fmt $(OWN_GAME) --check
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	cargo clippy --locked --package linefill-launcher --no-default-features -- --deny warnings
	cargo clippy --locked --package linefill-launcher --features tracy -- --deny warnings
	cargo clippy --locked $(VERSUS) --all-targets -- --deny warnings
	cargo clippy --locked $(OWN_GAME) --target-dir target --all-targets -- --deny warnings
	RUSTDOCFLAGS="--deny warnings" cargo doc --locked --workspace --no-deps --features linefill/wgsl
	shellcheck .ci/*
	.ci/check-lua

# make bench [FILTER=regex] [SAVE=name | BASELINE=name]
bench:
	cargo bench --locked --package linefill-benches -- $(if $(FILTER),'$(FILTER)') \
		$(if $(SAVE),--save-baseline '$(SAVE)') $(if $(BASELINE),--baseline '$(BASELINE)')

frames:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example frames

servers:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example servers

editor:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example editor

passes:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example passes

# make versus [CASES=prefix] [JSON=file]
versus:
	@.ci/setup run
	cargo run --release --locked $(VERSUS) --config benches/versus/peers.toml -- --cases '$(CASES)' $(if $(JSON),--json '$(JSON)')

# make figures [PART=kernels|sweep|batches|timing]
figures:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example figures -- docs/plots $(PART)

.PHONY: fuzz soak

# make fuzz [TARGET=name] [SECONDS=300]
fuzz:
	@.ci/setup run
	RUSTC_WORKSPACE_WRAPPER=$(CURDIR)/benches/fuzz/instrument cargo build --locked --target-dir target/fuzz \
		--package linefill-fuzz --features libfuzzer
	benches/fuzz/run target/fuzz/debug/fuzz $(or $(SECONDS),300) $(TARGET)

# make soak [GAME=name]
soak:
	@.ci/setup run
	cargo run --release --locked --package linefill-benches --example soak -- $(GAME)
