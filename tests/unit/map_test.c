/* What a good map's statements become. */
#include "core/map/art.h"
#include "core/world/world.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/worlds.h"

#define HEAD "koma-map 1\ntile .\ntile # solid\n"
#define ROOM "scene room\n|#....\n|.....\n"

static const koma_map *map_of(const char *text)
{
    return koma_world_describe(world_from(text)).map;
}

static uint32_t find(const koma_map *map, enum name_space space, uint32_t scene, const char *name)
{
    return map_find(map, space, scene, name, strlen(name));
}

static const struct placement *placed(const koma_map *map, const char *name)
{
    const uint32_t id = find(map, NAME_ACTOR, 0, name);
    ck_assert_uint_ne(id, NONE);
    return &map->placements.at[id];
}

static const struct traits *traits_of(const koma_map *map, const char *name)
{
    return &map->traits.at[placed(map, name)->traits];
}

/* Its first row, with a < before it if it is mirrored. */
static const char *frame_of(const koma_map *map, enum facing facing, enum pose pose)
{
    const struct art *art = map->art;
    const struct picture *picture = &art->pictures.at[art->sprites.at[0].frames[facing][pose]];
    return text_format("%s%s", picture->mirrored ? "<" : "",
                       map_text(map, art->rows.at[picture->rows.first].text));
}

TEST(at_is_a_tiles_centre_and_may_have_a_fraction)
{
    const koma_map *map = map_of(HEAD ROOM "player at=1,1\nactor a at=2.25,-0.5\n");
    ck_assert(vec_equal(placed(map, "player")->at, (koma_vec){UNITS(48), UNITS(48)}));
    ck_assert(vec_equal(placed(map, "a")->at, (koma_vec){UNITS(88), 0}));
}

TEST(an_actor_is_a_still_20_by_28_rectangle_facing_south_and_the_player_walks)
{
    const koma_map *map = map_of(HEAD ROOM "actor a at=3,1\n");
    const struct traits *traits = traits_of(map, "a");
    ck_assert(traits->model == KOMA_STILL && !traits->solid &&
              traits->shape.kind == KOMA_SHAPE_RECT);
    ck_assert(vec_equal(traits->shape.bounds.max, (koma_vec){UNITS(10), UNITS(14)}));
    ck_assert_int_eq(traits->speed, UNITS(2));
    ck_assert_int_eq(traits->max_speed, UNITS(256));
    ck_assert_int_eq(placed(map, "a")->dir, UNITS(90));
    ck_assert(traits_of(map, "player")->model == KOMA_WALK && traits_of(map, "player")->solid);
}

TEST(a_player_with_no_place_starts_on_the_first_free_tile)
{
    ck_assert(vec_equal(placed(map_of(HEAD ROOM), "player")->at, (koma_vec){UNITS(48), UNITS(16)}));
}

TEST(an_actor_overrides_its_kind_and_adds_to_its_tags)
{
    const koma_map *map = map_of(HEAD "kind bat circle=5 solid speed=3 dir=-90 tag=foe\n" ROOM
                                      "actor a at=3,1 kind=bat solid=no speed=0.5 tag=boss\n");
    const struct traits *traits = traits_of(map, "a");
    ck_assert(traits->shape.kind == KOMA_SHAPE_CIRCLE && !traits->solid);
    ck_assert_int_eq(traits->speed, UNITS(0.5));
    ck_assert_int_eq(placed(map, "a")->dir, UNITS(270));
    ck_assert_uint_eq(traits->tags,
                      1U << find(map, NAME_TAG, 0, "foe") | 1U << find(map, NAME_TAG, 0, "boss"));
}

TEST(names_may_be_used_above_their_declarations)
{
    const koma_map *map = map_of("koma-map 1\nscene room\n|.B.\n"
                                 "actor dog at=0,0 kind=bat target=old-cat sprite=pup\n"
                                 "actor old-cat at=2,0\n"
                                 "kind bat symbol=B floor=, move=chase dir=45\n"
                                 "sprite pup\n|d\npaint\n|y\nink y color=yellow\ntile .\ntile ,\n");
    ck_assert_uint_eq(traits_of(map, "dog")->target, find(map, NAME_ACTOR, 0, "old-cat"));
    ck_assert_uint_eq(traits_of(map, "dog")->sprite, 0);
    ck_assert_mem_eq(map->grids.at, ".,.", 3);
    const struct placement *from_grid = &map->placements.at[1];
    ck_assert_int_eq(from_grid->at.x, UNITS(48));
    ck_assert_int_eq(from_grid->dir, UNITS(45));
    ck_assert_uint_eq(map->traits.at[from_grid->traits].model, KOMA_CHASE);
}

TEST(the_players_defaults_serve_every_scene_that_does_not_override_them)
{
    const koma_map *map = map_of(HEAD "player speed=3 camera=ahead symbol=@\n"
                                      "scene a\n|..@\n"
                                      "scene b\n|...\nplayer at=1,0 move=grid camera=center\n");
    const struct scene *a = &map->scenes.at[0];
    const struct scene *b = &map->scenes.at[1];
    ck_assert(a->camera == CAMERA_AHEAD && b->camera == CAMERA_CENTER);
    ck_assert_int_eq(a->player.at.x, UNITS(80));
    ck_assert_int_eq(map->traits.at[a->player.traits].model, KOMA_WALK);
    ck_assert_int_eq(map->traits.at[b->player.traits].model, KOMA_GRID);
    ck_assert_int_eq(map->traits.at[b->player.traits].speed, UNITS(3));
}

TEST(each_scene_has_its_own_names)
{
    const koma_map *map =
        map_of(HEAD "scene a\n|..\nactor x at=0,0\nmarker door at=0,0\n"
                    "scene b\n|..\nactor x at=1,0\nactor y at=1,0\nmarker door at=1,0 dir=0\n");
    ck_assert_uint_eq(find(map, NAME_ACTOR, 0, "x"), 1);
    ck_assert_uint_eq(find(map, NAME_ACTOR, 1, "x"), 2);
    ck_assert_uint_eq(find(map, NAME_ACTOR, 0, "y"), NONE);
    ck_assert_int_eq(map->markers.at[find(map, NAME_MARKER, 0, "door")].dir, -1);
    ck_assert_int_eq(map->markers.at[find(map, NAME_MARKER, 1, "door")].dir, 0);
}

TEST(equal_actors_share_their_traits)
{
    const koma_map *map = map_of(HEAD ROOM "actor a at=1,1 circle=4 label=\"hi\"\nvar self.n 1\n"
                                           "actor b at=2,1 circle=4 label=\"hi\"\nvar self.n 2\n"
                                           "actor c label=\"hi\" circle=4 at=3,1\nvar self.n 1\n");
    ck_assert_ptr_eq(traits_of(map, "a"), traits_of(map, "c"));
    ck_assert_ptr_ne(traits_of(map, "a"), traits_of(map, "b"));
    ck_assert_uint_eq(map->own_var_values.count, 2);
}

static const char *const DIFFERENCES[] = {
    "rect=20,26", "rect=22,28",  "circle=10", "solid",         "hidden",        "move=wander",
    "speed=1",    "max-speed=1", "drag=0.5",  "bounce=1",      "reach=1",       "sight=1",
    "rest=1",     "target=a",    "tag=t",     "ignore=player", "layer=1",       "kind=k",
    "sprite=s",   "portrait=s",  "color=red", "label=\"x\"",   "speaker=\"x\"", "pushable solid=no",
};

TEST_EACH(any_one_setting_gives_an_actor_traits_of_its_own, LENGTH(DIFFERENCES))
{
    const koma_map *map = map_of(text_format(
        HEAD "kind k\nsprite s\n|s\n" ROOM "actor a at=3,1\nactor b at=4,1 %s\n", DIFFERENCES[_i]));
    ck_assert_ptr_ne(traits_of(map, "a"), traits_of(map, "b"));
}

TEST(adding_an_actor_changes_no_others_random_stream)
{
    const koma_map *before = map_of(HEAD ROOM "actor a at=1,1\nactor at=2,1\nactor at=2,1\n");
    const koma_map *after =
        map_of(HEAD ROOM "actor at=3,1\nactor a at=4,1\nactor at=2,1\nactor at=2,1\n");
    for (uint32_t id = 1; id <= 3; id++)
        ck_assert_uint_eq(before->placements.at[id].key, after->placements.at[id + 1].key);
    ck_assert_uint_ne(before->placements.at[2].key, before->placements.at[3].key);
}

TEST(ignore_may_name_a_kind)
{
    const koma_map *map =
        map_of(HEAD "kind shot\n" ROOM "actor a at=1,1 ignore=shot\nactor b at=2,1 kind=shot\n");
    ck_assert(traits_of(map, "a")->ignores & traits_of(map, "b")->tags);
}

TEST(a_handler_belongs_to_the_last_owner_above_it)
{
    const koma_map *map = map_of(HEAD "tile ~\non touch\nend\nkind k\non wall\nend\n" ROOM
                                      "marker m at=1,1\non start\nif 1\nend\nend\n"
                                      "actor a at=3,1\non action\nend\nvar v\non touch\nend\n");
    const struct span spans[] = {map->tiles['~'].handlers, map->kinds.at[1].handlers,
                                 map->scenes.at[0].handlers, traits_of(map, "a")->handlers};
    for (uint32_t i = 0; i < LENGTH(spans); i++) {
        ck_assert_uint_eq(spans[i].first, i);
        ck_assert_uint_eq(spans[i].count, i < 3 ? 1 : 2);
    }
    ck_assert(map->tile_flags['~'] & TILE_TOUCHABLE);
    ck_assert(!(map->tile_flags['.'] & TILE_TOUCHABLE));
}

TEST(a_picture_whose_first_row_starts_with_spaces_is_kept_as_drawn)
{
    const koma_map *map = map_of(HEAD "sprite s\n    |  o  \n    |/|\\\n" ROOM);
    ck_assert_str_eq(frame_of(map, FACING_DOWN, POSE_STAND), "  o");
    ck_assert_str_eq(map_text(map, map->art->rows.at[1].text), "/|\\");
}

TEST(a_missing_frame_falls_back_to_a_near_one)
{
    const koma_map *map = map_of(HEAD "sprite s\nframe left mirror=right\nframe down\n|D\n"
                                      "frame right\n|R\nframe right step\n|r\n" ROOM);
    ck_assert_str_eq(frame_of(map, FACING_DOWN, POSE_STEP), "D");
    ck_assert_str_eq(frame_of(map, FACING_RIGHT, POSE_OTHER_STEP), "r");
    ck_assert_str_eq(frame_of(map, FACING_LEFT, POSE_STEP), "<r");
    ck_assert_str_eq(frame_of(map, FACING_DOWN_LEFT, POSE_STAND), "<R");
    ck_assert_str_eq(frame_of(map, FACING_UP, POSE_STAND), "R");
}

TEST(any_ascii_character_can_be_a_tile)
{
    const koma_map *map = map_of("koma-map 1\ntile \"\ntile |\ntile =\ntile /\ntile ,\n"
                                 "kind k symbol=\\ floor=,\nscene s\n|//\"|=\\\n");
    ck_assert_mem_eq(map->grids.at, "//\"|=,", 6);
}

TEST(scripts_outlive_the_source)
{
    const char text[] = HEAD ROOM "on start\nassert tick > 99\nend";
    koma_map *map = koma_map_parse(text, strlen(text), "a.map", NULL);
    memset(map->source, '?', map->source_size);
    koma_map_drop_source(map);
    koma_world *world = koma_world_create(map, NULL);
    ck_assert_int_eq(koma_world_step(world), KOMA_ASSERTION_FAILED);
    ASSERT_HAS(koma_world_error(world)->message, "tick > 99");
    ck_assert_uint_eq(koma_world_error(world)->line, 8);
    koma_world_destroy(world);
    koma_map_destroy(map);
}

static const char CLEAN[] =
    HEAD "title \"T\" \"sub title\"\nvar n 2\n"
         "sprite s color=red\nframe right step\n| o\n" ROOM "player at=1,1 move=accel sprite=s\n"
         "actor a at=2,1 circle=4 solid move=wander\n"
         "on every 2\nset n = n + 1\nend\n";

static const char *with_all(const char *text, char old, const char *replacement)
{
    const char *at = strchr(text, old);
    return at ? text_format("%.*s%s%s", (int)(at - text), text, replacement,
                            with_all(at + 1, old, replacement))
              : text;
}

static const char *saved_another_way(int way)
{
    const char *const ways[] = {
        text_format("\xef\xbb\xbf%s", CLEAN),
        with_all(CLEAN, '\n', "\r\n"),
        with_all(CLEAN, '\n', "  \t\n"),
        with_all(CLEAN, '\n', "\n\n  // note\n\t"),
        text_format("\n// above the header\n%.*s", (int)strlen(CLEAN) - 1, CLEAN),
        text_replace(CLEAN, "actor a at=2,1 circle=4", "actor\ta \t at=2,1\tcircle=4"),
        text_replace(text_replace(CLEAN, "koma-map", "KOMA-MAP"), "player at=1,1 move=accel",
                     "PLAYER AT=1,1 Move=ACCEL"),
        text_replace(CLEAN, "on every 2\nset n = n + 1\nend", "ON EVERY 2\nSET n = n + 1\nEND"),
    };
    return ways[way];
}

TEST_EACH(a_file_as_people_save_it_is_the_same_as_a_clean_one, 8)
{
    koma_world *worlds[] = {world_from(CLEAN), world_from(saved_another_way(_i))};
    for (size_t i = 0; i < LENGTH(worlds); i++) {
        tap(worlds[i], KOMA_ACTION);
        press(worlds[i], KOMA_RIGHT);
        run(worlds[i], 40);
        ck_assert_int_gt(var_named(worlds[i], "n"), 2);
        ck_assert_str_eq(frame_of(koma_world_describe(worlds[i]).map, FACING_RIGHT, POSE_STEP),
                         " o");
    }
    ck_assert(koma_world_hash(worlds[0]) == koma_world_hash(worlds[1]));
}
