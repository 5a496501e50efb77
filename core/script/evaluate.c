#include "core/script/evaluate.h"

#include "core/base/random.h"
#include "core/script/census.h"
#include "core/script/subject.h"
#include "core/script/value.h"
#include "core/world/scene.h"

uint32_t *scope_random(const struct scope *scope)
{
    const uint32_t id = subject_actor(scope->world, scope->thread->self);
    return id == NONE ? &scope->running->state.progress.random
                      : &world_actor(scope->running, id)->random;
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
        return subject_of_actor(scope->world, subject->index);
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
        const struct marker *marker = &scope->world->map->markers.at[place->index];
        *at = marker->at;
        return marker->scene == scope->world->state.progress.scene;
    }
    return subject_place(scope->world, evaluate_subject(scope, node), at);
}

static int64_t own_var(const struct scope *scope, const struct node *node)
{
    const uint32_t id = subject_actor(scope->world, evaluate_subject(scope, node->left));
    return id == NONE ? 0 : value_of(world_own_vars(scope->world, id)[node->index]);
}

static int64_t symbol_at(const struct scope *scope, const struct node *node)
{
    koma_vec at;
    if (!evaluate_place(scope, node->left, &at))
        return 0;
    return value_of((uint8_t)koma_world_tile(scope->world, tile_of(at).x, tile_of(at).y));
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
    const koma_world *world = scope->world;
    const struct progress *progress = &world->state.progress;
    switch (node->operation) {
    case OP_NUMBER:
        return node->number;
    case OP_VAR:
        return value_of(progress->vars.at[node->index]);
    case OP_OWN_VAR:
        return own_var(scope, node);
    case OP_FIELD:
        return subject_field(world, evaluate_subject(scope, node->left), (enum field)node->index);
    case OP_IS:
        return value_of(subject_is(world->map, evaluate_subject(scope, node->left), node->who));
    case OP_COUNT:
        return value_of(census_count(world, scope->census, node->who));
    case OP_HELD:
        return value_of(input_held(&world->state.input, (koma_button)node->index));
    case OP_SCENE_IS:
        return value_of(progress->scene == node->index);
    case OP_TICK:
        return value_of(world->state.tick);
    case OP_TALKING:
        return value_of(progress->scripts.window_open);
    case OP_FINISHED:
        return value_of(progress->finished);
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
    const struct text *parts = &program->texts.at[text];
    int64_t values[TEXT_MAX_VALUES];
    for (uint32_t i = 0; i < parts->values.count; i++)
        values[i] = evaluate(scope, program->text_values.at[parts->values.first + i]);
    return markup_letters(&program->markup, parts->marks, values, red, letters);
}
