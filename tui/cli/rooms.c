/* koma rooms: lists the account's rooms. */
#include <poll.h>

#include "tui/cli/commands.h"
#include "tui/room/address.h"
#include "tui/room/channel.h"
#include "tui/room/protocol.h"
#include "tui/system/clock.h"

enum {
    ANSWER_US = 2 * US_PER_SECOND,
    RECEIVE_BYTES = 4096,
};

/* False if the room has gone, or has said nothing by the deadline. */
static bool next_message(struct room_channel *channel, int64_t deadline_us,
                         struct room_message *message)
{
    struct word line;
    while (!channel_next_line(channel, &line)) {
        struct pollfd watched = {.fd = channel->descriptor, .events = POLLIN};
        if (poll(&watched, 1, clock_ms_until(deadline_us)) <= 0 ||
            channel_receive(channel, RECEIVE_BYTES) < 0)
            return false;
    }
    return protocol_read(line, message);
}

/* Prints the rest of a room's line. False if it does not answer. */
static bool print_answer(struct room_channel *channel)
{
    const int64_t deadline_us = clock_now_us() + ANSWER_US;
    protocol_write(&channel->out, ROOM_LIST, NULL, NULL);
    channel_send(channel);
    char version[ROOM_TEXT_BYTES];
    protocol_version(version);
    struct room_message message;
    if (!next_message(channel, deadline_us, &message))
        return false;
    if (strcmp(message.text, version) != 0)
        return printf("runs another version, %s\n", message.text) > 0;

    struct buffer names = {0};
    uint32_t players = 0;
    bool answers = false;
    while ((answers = next_message(channel, deadline_us, &message)) &&
           message.verb == ROOM_PLAYER) {
        buffer_text(&names, players++ > 0 ? ", " : " (");
        if (*message.text)
            buffer_text(&names, message.text);
        else
            buffer_format(&names, "Player %d", (int)message.numbers[0]);
    }
    buffer_add(&names, players > 0 ? ")" : "", players > 0 ? 2 : 1);
    if (answers && message.verb == ROOM_ABOUT)
        printf("%s, %u/%d playing%s, %d watching, process %d\n", message.text, (unsigned)players,
               (int)message.numbers[0], names.failed ? "" : names.bytes.at, (int)message.numbers[1],
               (int)message.numbers[2]);
    else if (answers)
        printf("%s\n", message.text);
    buffer_free(&names);
    return answers;
}

static enum exit_status run(const struct cli *cli)
{
    (void)cli;
    room_address_array rooms = {0};
    koma_error error;
    const bool listed = address_list(&rooms, &error);
    for (uint32_t i = 0; listed && i < rooms.count; i++) {
        struct room_channel channel = channel_open(address_connect(&rooms.at[i]));
        printf("%s: ", rooms.at[i].name);
        if (channel.descriptor < 0 || !print_answer(&channel))
            printf("does not answer\n");
        channel_close(&channel);
    }
    ARRAY_FREE(&rooms);
    return listed ? STATUS_OK : cli_report(&error);
}

const struct command ROOMS_COMMAND = {
    .name = "rooms",
    .operands = "",
    .summary = "List the rooms that are open, and who plays in each",
    .details = "'play MAP --room NAME' joins or starts a room; 'watch --room NAME' looks on.\n",
    .run = run,
};
