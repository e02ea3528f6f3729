VERSUS = --manifest-path benches/versus/Cargo.toml
HOST = $(shell rustc --print host-tuple)

.PHONY: run dist packages portable tracy test sanitize counts lint bench frames servers editor passes versus figures fuzz soak

# make run [ARGS="run crowd"]
run:
	@.ci/setup run
	cargo build --release --locked --package linefill-launcher
	target/release/linefill $(ARGS)

# make dist [TARGET=x86_64-pc-windows-gnu]
dist:
	@.ci/setup $(if $(findstring windows,$(TARGET)),windows,dist)
	@.ci/dist $(TARGET)

# make packages [ARGS=--debug]
packages:
	@.ci/setup dist && .ci/setup run
	.ci/check-packages $(ARGS)

portable:
	@.ci/setup dist
	.ci/check-windows
	cargo package --locked --workspace --no-verify --allow-dirty --quiet
	.ci/notices $(HOST) target/notices

# make tracy [ARGS="run crowd"]
tracy:
	@.ci/setup tracy
	cargo run --profile profiling --locked --package linefill-launcher --features tracy -- $(ARGS)

# The last line draws with the system's own driver, which the tests may not have used.
test:
	@.ci/setup test
	cargo test --locked --workspace --no-run
	.ci/with-vulkan cargo test --locked --workspace --no-fail-fast
	.ci/run-examples
	.ci/check-server
	target/debug/linefill run room --headless --ticks 2 --size 64x64 --quality high >/dev/null

# Sanitizers are unstable, hence the bootstrap. Naming the target keeps them out of build scripts.
# The bootstrap would have other builds start afresh, hence the folder.
# ThreadSanitizer has to see inside the standard library's locks, so it builds that too.
sanitize:
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address cargo test --locked --target host-tuple \
		--target-dir target/sanitize --package linefill-ecs --lib --tests -- --skip mistakes_get_messages
	RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=thread .ci/with-rust-src cargo test --locked -Zbuild-std \
		--target host-tuple --target-dir target/sanitize --package linefill-ecs \
		$(addprefix --test ,overlap schedule order events states queries)

# make counts [STORE=1]
counts:
	@.ci/setup counts
	cargo run --profile counts --locked --package linefill-benches --bin counts -- $(if $(STORE),--store)

# Nothing is linked, so the peers are linted without building Box2D, Box3D and Luau.
lint:
	@.ci/setup lint
	cargo fmt --all --check
	cargo fmt $(VERSUS) --check
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	cargo clippy --locked --package linefill-launcher --no-default-features --features tracy -- --deny warnings
	DOCS_RS=1 cargo clippy --locked $(VERSUS) --target-dir target --all-targets \
		--config 'target.$(HOST).lua.rustc-link-lib=[]' -- --deny warnings
	RUSTDOCFLAGS="--deny warnings" cargo doc --locked --workspace --no-deps --features linefill/wgsl
	shellcheck .ci/* benches/fuzz/instrument benches/fuzz/run
	.ci/check-lua

# make bench [FILTER=regex] [SAVE=name | BASELINE=name]
bench:
	@.ci/setup run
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
