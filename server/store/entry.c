#include "server/store/entry.h"

#include <string.h>

static ttp_seat copy_seat(ttp_seat seat, tt_arena *arena)
{
    return (ttp_seat){
        tt_arena_string(arena, seat.team),
        tt_arena_string(arena, seat.name),
        tt_arena_string(arena, seat.bot),
        tt_arena_string(arena, seat.player),
        {tt_arena_copy(arena, seat.parameters.data, seat.parameters.size, 1), seat.parameters.size}};
}

tt_match_entry tt_match_entry_copy(const tt_match_entry *entry, tt_arena *arena)
{
    tt_match_entry copy = *entry;
    int count = entry->seats.count;
    copy.game = tt_arena_string(arena, entry->game);
    copy.content_hash = tt_arena_string(arena, entry->content_hash);
    copy.level = tt_arena_string(arena, entry->level);
    copy.idempotency_key = tt_arena_string(arena, entry->idempotency_key);
    copy.seats.items = tt_arena_allocate(arena, count, sizeof *copy.seats.items);
    copy.tokens = tt_arena_allocate(arena, count, sizeof *copy.tokens);
    copy.were_claimed = tt_arena_allocate(arena, count, sizeof *copy.were_claimed);
    for (int i = 0; i < count; i++) {
        copy.seats.items[i] = copy_seat(entry->seats.items[i], arena);
        copy.tokens[i] = entry->tokens ? entry->tokens[i] : (tt_fingerprint){0};
        copy.were_claimed[i] = entry->were_claimed && entry->were_claimed[i];
    }
    return copy;
}

int32_t tt_seat_number(ttp_seats seats, int index)
{
    int32_t number = 0;
    while (number < index && strcmp(seats.items[index - number - 1].team, seats.items[index].team) == 0)
        number++;
    return number;
}
