#include "core/draw/viewpoint.h"

#include "core/state/scene.h"

struct view_axis {
    koma_fixed cell, player, scene;
    koma_fixed camera, lead, view;
    bool follows;
};

/* Where the camera would stand if the view were as large as the grid. */
static struct view_axis axis_refitted(struct view_axis axis, koma_fixed view)
{
    const int64_t aim = axis.player + (int64_t)axis.lead * view / axis.view - view / 2;
    axis.camera = axis.scene < view ? (axis.scene - view) / 2 : clamp32(aim, 0, axis.scene - view);
    axis.follows = axis.camera == aim;
    return axis;
}

static int32_t axis_origin(struct view_axis axis, int32_t cells)
{
    if (cells != axis.view / axis.cell)
        axis =
            axis_refitted(axis, clamp32((int64_t)cells * axis.cell, 0, KOMA_VIEW_MAX * KOMA_UNIT));
    if (!axis.follows)
        return divide_floor(axis.camera, axis.cell);
    /* Rounding the camera alone would cross cell edges on other ticks than the player does, and the
     * player would flicker between two cells. */
    return divide_floor(axis.player, axis.cell) -
           divide_floor(axis.player - axis.camera, axis.cell);
}

koma_vec viewpoint_origin(const struct sim *sim, const struct player *player, koma_vec size)
{
    const struct camera *camera = &player->camera;
    const koma_vec at = sim_actor(sim, player->id)->at;
    const koma_vec scene = scene_size(sim->scene);
    const koma_vec view = vec_scale(player->view, KOMA_UNIT, 1);
    const struct view_axis x = {CELL_WIDTH,     at.x,   scene.x,          camera->at.x,
                                camera->lead.x, view.x, camera->follows_x};
    const struct view_axis y = {CELL_HEIGHT,    at.y,   scene.y,          camera->at.y,
                                camera->lead.y, view.y, camera->follows_y};
    return (koma_vec){axis_origin(x, size.x), axis_origin(y, size.y)};
}
