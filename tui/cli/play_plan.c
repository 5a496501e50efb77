#include "tui/cli/play_plan.h"

#include "tui/cli/progress.h"
#include "tui/files/program.h"
#include "tui/room/visit.h"
#include "tui/screen/tty.h"

/* The terminal is not yet ours, so Ctrl-C ends the process, and no file has been touched. */
static bool show_progress(void *line, uint32_t tick, uint32_t last_tick)
{
    progress_line_update(line, tick, last_tick);
    return true;
}

static struct game *open_game(struct game_def def, koma_error *error)
{
    struct progress_line progress = progress_line_start("catching up", "tick");
    def.watcher = (struct watcher){show_progress, &progress};
    struct game *game = game_open(&def, error);
    progress_line_erase(&progress);
    return game;
}

enum exit_status play_in_terminal(const struct play_plan *plan)
{
    /* With no terminal there will be no game. It is opened for its errors, and must leave no file.
     */
    struct game_def def = plan->game;
    if (!tty_is_present())
        def.dry_run = def.no_save = true;
    koma_error error;
    const struct visit_def visit_def = {&def, plan->watches_room, plan->saves_room};
    struct room_visit *visit = def.room ? visit_open(visit_def, &error) : NULL;
    struct game *game = def.room ? NULL : open_game(def, &error);
    if (!game && !visit)
        return cli_report(&error);
    struct loop *loop = loop_open(&plan->loop, &error);
    enum play_end end = PLAY_FAILED;
    if (loop)
        end = visit ? visit_run(visit, loop, &plan->play, &error)
                    : play_run(loop, game, &plan->play, &error);

    /* The recording first: giving back the terminal may wait on a slow link. */
    koma_error close_error;
    const bool whole = visit ? visit_close(visit, &close_error) : game_close(game, &close_error);
    loop_close(loop);

    enum exit_status status = end == PLAY_FAILED ? cli_report(&error) : STATUS_OK;
    if (end == PLAY_IDLE)
        printf("%s: the game ended after %u s with no input.\n", program()->name,
               (unsigned)plan->play.idle_seconds);
    if (end == PLAY_QUIT && def.room && *error.message)
        printf("%s: %s.\n", program()->name, error.message);
    if (!whole)
        status = cli_report(&close_error);
    loop_exit();
    return status;
}
