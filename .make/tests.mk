# Each NAME_test.c, NAME_fuzz.c, NAME_bench.c and NAME_game.c under tests/ is a program. The other files
# there are support, which all of them may use.

FUZZ_SECONDS ?= 10
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

TEST_SOURCES := $(call find,tests,*.c)
ALL_SOURCES := $(CORE_SOURCES) $(TUI_SOURCES) $(TEST_SOURCES)
programs = $(patsubst %.c,$(BUILD)/%,$(filter %_$(1).c,$(TEST_SOURCES)))
TESTS := $(call programs,test)
FUZZERS := $(call programs,fuzz)
BENCHES := $(call programs,bench)
GAMES := $(call programs,game)
KEPT_TESTS := $(FUZZERS:_fuzz=_kept)
HELPERS := $(filter-out %_test.c %_fuzz.c %_bench.c %_game.c tests/fuzz/kept.c tests/frozen/%,$(TEST_SOURCES))

TEST_MODULES = check vterm
TEST_MODULE_CFLAGS = $(call pkg_config,TEST_MODULE_CFLAGS,--cflags-only-I $(TEST_MODULES))
TEST_MODULE_LIBS = $(call pkg_config,TEST_MODULE_LIBS,--libs $(TEST_MODULES))
TEST_CFLAGS = $(TEST_MODULE_CFLAGS) -DKOMA_PROGRAM='"$(abspath $(BUILD)/koma)"'
TEST_LIBS = $(KOMA_LIBS) $(TEST_MODULE_LIBS) -lm $(LDLIBS)
TEST_ARCHIVES = $(BUILD)/support.a $(CHECKED)/tui.a $(CHECKED)/core.a

$(BUILD)/tests/%.o: PART_CFLAGS = $(TEST_CFLAGS)
$(BUILD)/tests/bench/%.o: PART_CFLAGS = $(TEST_CFLAGS) -DNDEBUG
$(BUILD)/tests/%.o: WARNINGS = -Wall
$(BUILD)/support.a: $(call objects,$(filter-out tests/bench/%,$(HELPERS)))
$(BUILD)/bench.a: $(call objects,$(filter tests/bench/%,$(HELPERS)))

$(BUILD)/tests/cli/game_test: | $(GAMES)
$(TESTS) $(GAMES): %: %.o $(TEST_ARCHIVES)
	$(LINK) $(TEST_LIBS)

$(KEPT_TESTS:=.o): $(BUILD)/%_kept.o: tests/fuzz/kept.c $(BUILD)/tests/fuzz/kept.o
	$(COMPILE) -DKEPT_INPUTS='"$*/*"'
$(KEPT_TESTS): %_kept: %_fuzz.o %_kept.o $(TEST_ARCHIVES)
	$(LINK) $(TEST_LIBS)

$(FUZZERS): %: %.o $(BUILD)/tui.a $(BUILD)/core.a
	$(LINK) -fsanitize=fuzzer $(KOMA_LIBS) $(LDLIBS)

$(BENCHES): %: %.o $(BUILD)/bench.a $(BUILD)/support.a $(BUILD)/tui.a $(BUILD)/core.a
	$(LINK) -lchipmunk $(TEST_LIBS)

test: $(BUILD)/koma $(TESTS) $(KEPT_TESTS) ## Run the tests
	@sh tests/run.sh $(TESTS) $(KEPT_TESTS)

check: test

test-sanitize: | $(AFTER_DEPS) ## Run the tests under ASan and UBSan
	$(MAKE) BUILD=$(BUILD)/sanitize ASSERTIONS=on CFLAGS='$(SANITIZE)' test

test-ssh: $(BUILD)/koma ## Play through a real sshd on a loopback port
	sh tests/ssh/run.sh $(BUILD)/koma

test-cross: | $(AFTER_DEPS) ## Verify the frozen recordings with other compilers and processors
	sh tests/frozen/cross.sh

test-install: | $(AFTER_DEPS) ## Install from an archive and from a clone, and use the result
	+sh tests/install/run.sh

fuzz: | $(AFTER_DEPS) ## Run each libFuzzer target for FUZZ_SECONDS
	$(MAKE) BUILD=$(BUILD)/fuzz ASSERTIONS=on CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' fuzzers
	sh tests/fuzz/run.sh $(FUZZ_SECONDS) $(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%)

fuzzers: $(FUZZERS)

bench: $(BUILD)/koma $(BENCHES) ## Run the benchmarks
	@set -e; for bench in $(BENCHES); do echo "== $${bench##*/}"; $$bench; done

.PHONY: test check test-sanitize test-ssh test-cross test-install fuzz fuzzers bench
