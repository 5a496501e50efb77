/* Each case of expression.cases is worked out in one world, as a replay's `expect` line is. */
#include <inttypes.h>

#include "core/script/expect.h"
#include "core/script/spelling.h"
#include "core/script/value_json.h"
#include "core/world/world.h"
#include "tests/support/test.h"
#include "tests/transcript/observe.h"
#include "tests/transcript/stage.h"
#include "tests/transcript/transcript.h"

static const char SCRIPTS[] = "var deep none\n"
                              "var twin none\n"
                              "var ring [1]\n"
                              "on action\n"
                              "  for i in 1..64\n"
                              "    set deep = [deep]\n"
                              "    set twin = [twin]\n"
                              "  end\n"
                              "  push ring, [ring, 2]\n"
                              "  spawn imp at=gate\n"
                              "  set a = spawned\n"
                              "  say \"Caf\u00e9#nau lait\"\n"
                              "end\n"
                              "script same(x)\n"
                              "  return x\n"
                              "end\n"
                              "script down(k)\n"
                              "  if k > 0\n"
                              "    return down(k - 1) + 1\n"
                              "  end\n"
                              "  return 0\n"
                              "end\n"
                              "script spin(k)\n"
                              "  for i in 1..k\n"
                              "  end\n"
                              "  return k\n"
                              "end\n"
                              "script idle(k)\n"
                              "  while k\n"
                              "  end\n"
                              "  return k\n"
                              "end\n"
                              "script churn(k)\n"
                              "  let kept = [[t + k], (0.5, 0.5)]\n"
                              "  for i in 1..k\n"
                              "    push kept, [i, \"{i}\"]\n"
                              "    pop(kept, len(kept) / 2 + 1)\n"
                              "  end\n"
                              "  set kept[0][0] += \"!\"\n"
                              "  return kept\n"
                              "end\n"
                              "script meddle(k)\n"
                              "  log k\n"
                              "  if k == 1\n"
                              "    set n = 1\n"
                              "  else if k == 2\n"
                              "    set l[0] = 1\n"
                              "  else if k == 3\n"
                              "    push l, 1\n"
                              "  else if k == 4\n"
                              "    pop(l)\n"
                              "  else if k == 5\n"
                              "    return random(1, 2)\n"
                              "  else if k == 6\n"
                              "    remove mara\n"
                              "  end\n"
                              "  assert k == 0\n"
                              "  return k\n"
                              "end\n";

static const char *const WRONG_WORDS[] = {
    "1",    "0.5",  "n",   "t",     "l",     "ROWS",  "v[9]",   "none", "self", "mara",
    "gate", "cave", "imp", "scene", "\"w\"", "\"",    "(",      ")",    "[",    "]",
    ",",    ".",    "-",   "..",    " is ",  " not ", "player", "hp",   "!",    "&&",
};

static void note_json(const struct sim *sim, struct value value, uint32_t room)
{
    struct buffer json = {0};
    value_json(&json, sim, value, &room);
    note("  json, with room for %u more: %s", room, text_in(&json));
    buffer_free(&json);
}

static void note_result(struct expression *expression, const struct sim *sim, struct value value)
{
    const struct machine *machine = &expression->evaluator.machine;
    struct brief brief;
    const struct word spelt = value_brief(sim, &machine->heaps, value, true, &brief);
    note("  %.*s, as %" PRIx64 " of the types %x, after %" PRId64 " steps", (int)spelt.length,
         spelt.text, value.bits, expression->program.nodes.at[expression->node].types,
         READING_BUDGET_STEPS - machine->fuel);
    note("  reason: %s", expression_reason(expression).text);
    if (expression->program.nodes.at[expression->node].kind != NODE_VAR &&
        expression->program.nodes.at[expression->node].kind != NODE_ITEM)
        return;
    if (!value_is(value, ANY_OBJECT) || value_heap(value) == HEAP_WORLD ||
        value_heap(value) == HEAP_MAP)
        for (uint32_t room = 0; room < 200; room = room * 2 + 1)
            note_json(sim, value, room);
}

/* As the replay's `expect` and koma_world_evaluate do. */
static void note_once_only(const struct sim *sim, const struct line *line)
{
    koma_error error;
    struct report report = report_into(&error, 1);
    struct words words = words_of(line, &report);
    if (!expect_holds(sim, &words))
        note_error(&error);
    int64_t decimal = 0;
    report = report_into(&error, 1);
    words = words_of(line, &report);
    if (!expect_evaluate(sim, &words, &decimal))
        note_error(&error);
    note("  decimal %" PRId64, decimal);
}

static void run_case(struct variant variant, void *context)
{
    const struct sim *sim = context;
    koma_error error;
    struct report report = report_into(&error, 1);
    const struct line line =
        line_of(variant.text, strlen(variant.text), (struct place){NULL, 1, 0});
    struct words words = words_of(&line, &report);
    struct expression expression;
    struct value value;
    if (expression_compile(&expression, sim->map, 0, &words, true) &&
        expression_evaluate(&expression, sim, &report, &value))
        note_result(&expression, sim, value);
    if (report.found > 0)
        note_error(&error);
    if (report.found > 1)
        note("  %u were found", report.found);
    expression_free(&expression);
    if (stream_of(word_of(variant.text)) % 16 == 0)
        note_once_only(sim, &line);
}

TEST(expressions_give_what_they_did)
{
    struct staged_case staged = stage_case(SCRIPTS);
    koma_error error;
    koma_map *map = koma_map_create(&(koma_map_def){.text = staged.map.bytes.at}, &error);
    ck_assert_msg(map, "line %u: %s", error.line, error.message);
    koma_world *world = stage_world(map);
    stage_give_input(world, 0);
    ck_assert_int_eq(koma_world_step(world), KOMA_OK);
    const uint64_t hash = koma_world_hash(world);

    transcript_open("expression");
    run_cases("tests/transcript/expression.cases",
              &(struct case_runner){.run = run_case,
                                    .context = &world->sim,
                                    .values = STAGE_VALUES,
                                    .most_combinations = 1200,
                                    .wrong_words = WORD_LIST(WRONG_WORDS),
                                    .replacements = 10});
    transcript_close();
    ck_assert_uint_eq(koma_world_hash(world), hash);
    koma_world_destroy(world);
    koma_map_destroy(map);
    buffer_free(&staged.map);
}
