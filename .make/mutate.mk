# Mutation testing, which docs/architecture.md describes.

SEED ?= 1
COUNT ?= 100
ONLY ?= core
WITH ?= %
GCOV ?= gcov
MUTATED = $(call find,$(addprefix core/,move collide script compile save),*.c) core/map/heap.c core/map/operators.c
# The tests of the terminal, the solver and the fuzzer are slow, and are about other code.
ALL_MUTATION_TESTS = $(filter-out $(addprefix $(BUILD)/tests/,terminal/% cli/solve_test cli/fuzz_test),$(TESTS)) $(KEPT_TESTS)
MUTATION_TESTS = $(filter $(addprefix $(BUILD)/tests/,$(WITH)),$(ALL_MUTATION_TESTS))
COPIED = Makefile README.md CHANGELOG.md .ci .make core tui tests maps docs

mutate: | $(AFTER_DEPS) ## See how many of COUNT faults, drawn by SEED, the tests catch; ONLY narrows the faults, and WITH the tests
	@mkdir -p $(BUILD)/mutate
	@rm -rf $(addprefix $(BUILD)/mutate/,$(COPIED))
	@cp -pR $(COPIED) $(BUILD)/mutate
	@nice $(MAKE) -s -C $(BUILD)/mutate BUILD=build ASSERTIONS=off mutate-copy

mutate-copy: $(TEST_ARCHIVES) $(BUILD)/tui/main.o $(addsuffix .o,$(MUTATION_TESTS) $(GAMES) $(FUZZERS))
	$(PYTHON) -B .make/mutate.py --seed=$(SEED) --count=$(COUNT) --target=90 --only='$(ONLY)' \
		--sources='$(MUTATED)' --tests='$(MUTATION_TESTS)' --commands='$(BUILD)/koma $(GAMES)' \
		--compile='$(CC) $(KOMA_CFLAGS) $(CPPFLAGS) $(CFLAGS)' --link='$(CC) $(CFLAGS) $(LDFLAGS)' \
		--libraries='$(TEST_ARCHIVES) $(TEST_LIBS)' --gcov='$(GCOV)'

.PHONY: mutate mutate-copy
