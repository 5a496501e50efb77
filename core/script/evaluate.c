#include "core/script/evaluate.h"

#include "core/base/random.h"
#include "core/base/value.h"
#include "core/script/census.h"
#include "core/script/subject.h"
#include "core/state/scene.h"

uint32_t *scope_random(const struct scope *scope)
{
    assert(scope->running);
    const uint32_t id = subject_actor(scope->sim, scope->thread->self);
    return id == NONE ? &scope->running->sim->state.restartable.random
                      : &sim_actor(scope->running->sim, id)->random;
}

struct subject evaluate_subject(const struct scope *scope, uint32_t node)
{
    const struct node *subject = &scope->program->nodes.at[node];
    switch (subject->operation) {
    case OP_SELF:
        return scope->thread->self;
    case OP_OTHER:
        return scope->thread->other;
    case OP_SPAWNED:
        return scope->thread->spawned;
    case OP_ACTOR:
        return subject_of_actor(scope->sim, subject->index);
    default:
        return (struct subject){.kind = SUBJECT_NOBODY};
    }
}

bool evaluate_place(const struct scope *scope, uint32_t node, koma_vec *at)
{
    const struct node *place = &scope->program->nodes.at[node];
    if (place->operation == OP_PAIR) {
        at->x = coordinate_of_tile(evaluate(scope, place->left));
        at->y = coordinate_of_tile(evaluate(scope, place->right));
        return true;
    }
    if (place->operation == OP_MARKER) {
        const struct marker *marker = &scope->sim->map->markers.at[place->index];
        *at = marker->at;
        return marker->scene == scope->sim->state.restartable.scene;
    }
    return subject_place(scope->sim, evaluate_subject(scope, node), at);
}

static int64_t own_var(const struct scope *scope, const struct node *node)
{
    const uint32_t id = subject_actor(scope->sim, evaluate_subject(scope, node->left));
    return id == NONE ? 0 : value_of(sim_own_vars(scope->sim, id)[node->index]);
}

static int64_t symbol_at(const struct scope *scope, const struct node *node)
{
    koma_vec at;
    if (!evaluate_place(scope, node->left, &at))
        return 0;
    return value_of(scene_symbol(scope->sim, tile_of(at)));
}

static int64_t measure(const struct scope *scope, const struct node *node)
{
    koma_vec from;
    koma_vec to;
    if (!evaluate_place(scope, node->left, &from) || !evaluate_place(scope, node->right, &to))
        return node->operation == OP_DISTANCE ? VALUE_MAX : 0;
    const koma_vec way = vec_sub(to, from);
    if (node->operation == OP_ANGLE)
        return vec_angle(way);
    return square_root((uint64_t)vec_dot(way, way));
}

static int64_t draw(const struct scope *scope, int32_t a, int32_t b)
{
    return value_of(random_between(scope_random(scope), min32(a, b), max32(a, b)));
}

static int64_t combine(const struct scope *scope, const struct node *node)
{
    const int64_t a = evaluate(scope, node->left);
    const int64_t b = evaluate(scope, node->right);
    switch (node->operation) {
    case OP_RANDOM:
        return draw(scope, value_whole(a), value_whole(b));
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    case OP_ADD:
        return value_saturate(a + b);
    case OP_SUBTRACT:
        return value_saturate(a - b);
    case OP_MULTIPLY:
        return value_multiply(a, b);
    case OP_DIVIDE:
        return value_divide(a, b, node->fractional);
    case OP_REMAINDER:
        return b == 0 ? 0 : a % b;
    case OP_EQUAL:
        return value_of(a == b);
    case OP_UNEQUAL:
        return value_of(a != b);
    case OP_LESS:
        return value_of(a < b);
    case OP_AT_MOST:
        return value_of(a <= b);
    case OP_GREATER:
        return value_of(a > b);
    default:
        return value_of(a >= b);
    }
}

static int64_t compute(const struct scope *scope, const struct node *node)
{
    const struct sim *sim = scope->sim;
    const struct restartable_state *now = &sim->state.restartable;
    switch (node->operation) {
    case OP_NUMBER:
        return node->number;
    case OP_VAR:
        return value_of(now->vars.at[node->index]);
    case OP_OWN_VAR:
        return own_var(scope, node);
    case OP_FIELD:
        return subject_field(sim, evaluate_subject(scope, node->left), (enum field)node->index);
    case OP_IS:
        return value_of(subject_is(sim->map, evaluate_subject(scope, node->left), node->who));
    case OP_COUNT:
        return value_of(census_count(sim, scope->census, node->who));
    case OP_HELD:
        return value_of(input_held(&scripts_player(sim)->input, (koma_button)node->index));
    case OP_SCENE_IS:
        return value_of(now->scene == node->index);
    case OP_TICK:
        return value_of(sim->state.tick);
    case OP_TALKING:
        return value_of(scripts_player(sim)->window.open);
    case OP_FINISHED:
        return value_of(now->finished);
    case OP_TILE:
        return symbol_at(scope, node);
    case OP_DISTANCE:
    case OP_ANGLE:
        return measure(scope, node);
    case OP_NEGATE:
        return value_saturate(-evaluate(scope, node->left));
    case OP_ABS:
        return value_saturate(llabs(evaluate(scope, node->left)));
    case OP_NOT:
        return value_of(!evaluate(scope, node->left));
    case OP_AND:
        return value_of(evaluate(scope, node->left) && evaluate(scope, node->right));
    case OP_OR:
        return value_of(evaluate(scope, node->left) || evaluate(scope, node->right));
    default:
        return combine(scope, node);
    }
}

int64_t evaluate(const struct scope *scope, uint32_t node)
{
    const struct node *root = &scope->program->nodes.at[node];
    const int64_t value = compute(scope, root);
    struct seen *seen = scope->seen;
    if (seen && root->source.length > 0 && seen->count < SEEN_MAX_VALUES) {
        seen->nodes[seen->count] = root;
        seen->values[seen->count++] = value;
    }
    return value;
}

uint32_t evaluate_text(const struct scope *scope, uint32_t text, bool *red, struct letter *letters)
{
    const struct program *program = scope->program;
    const struct text_template *parts = &program->texts.at[text];
    int64_t values[TEXT_MAX_VALUES];
    for (uint32_t i = 0; i < parts->values.count; i++)
        values[i] = evaluate(scope, program->text_values.at[parts->values.first + i]);
    return markup_letters(&program->markup, parts->marks, values, red, letters);
}
