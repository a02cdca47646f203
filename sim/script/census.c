/* Counts what scripts can reach, at fixed prices. The sum does not depend on the order of the walk. */
#include "sim/script/state.h"

enum { TABLE_BYTES = 56, OBJECT_BYTES = 24, SLOT_BYTES = 16, UPVALUE_BYTES = 8 };
enum { LONGEST_SHARED_STRING = 160 };
_Static_assert((int)TT_ID_TEXT_BYTES <= LONGEST_SHARED_STRING, "an id goes by its text");

typedef struct {
    lua_State *lua;
    int seen,
        waiting; /* on the stack: a set of what has been met, and a list of what is still to be opened */
    lua_Integer waiting_count;
    int64_t bytes;
} census;

/* Whether equal strings are one object can depend on addresses and on the collector, for a name, an id or a
 * key. So those go by their text. Copies of a longer string would hide too much that way. */
static void push_identity(lua_State *lua)
{
    if (lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) > LONGEST_SHARED_STRING)
        lua_pushlightuserdata(lua, (void *)lua_topointer(lua, -1));
    else
        lua_pushvalue(lua, -1);
}

/* Whether the value on top of the stack is an object that has not been met before. */
static bool is_news(const census *self)
{
    lua_State *lua = self->lua;
    if (!lua_topointer(lua, -1))
        return false;
    push_identity(lua);
    bool is_new = lua_rawget(lua, self->seen) == LUA_TNIL;
    lua_pop(lua, 1);
    if (is_new) {
        push_identity(lua);
        lua_pushboolean(lua, true);
        lua_rawset(lua, self->seen);
    }
    return is_new;
}

/* Pops a value. */
static void meet(census *self)
{
    if (is_news(self))
        lua_rawseti(self->lua, self->waiting, ++self->waiting_count);
    else
        lua_pop(self->lua, 1);
}

static void open_table(census *self)
{
    lua_State *lua = self->lua;
    self->bytes += TABLE_BYTES;
    if (lua_getmetatable(lua, -1))
        meet(self);
    for (lua_pushnil(lua); lua_next(lua, -2); self->bytes += SLOT_BYTES) {
        meet(self);
        lua_pushvalue(lua, -1);
        meet(self);
    }
}

/* Counts the object on top of the stack, and meets all that it holds. */
static void open_object(census *self)
{
    lua_State *lua = self->lua;
    int type = lua_type(lua, -1);
    if (type == LUA_TTABLE)
        open_table(self);
    else
        self->bytes += OBJECT_BYTES + (type == LUA_TSTRING ? (int64_t)lua_rawlen(lua, -1) : 0);
    for (int i = 1; type == LUA_TFUNCTION && lua_getupvalue(lua, -1, i); i++, self->bytes += UPVALUE_BYTES)
        meet(self);
}

/* Slots without a name are left out, since the collector may have cleared them. */
static void meet_locals(census *self)
{
    lua_Debug call;
    for (int depth = 0; lua_getstack(self->lua, depth, &call); depth++) {
        lua_getinfo(self->lua, "f", &call);
        meet(self);
        const char *name;
        for (int i = 1; (name = lua_getlocal(self->lua, &call, i)); i++) {
            if (*name == '(')
                lua_pop(self->lua, 1);
            else
                meet(self);
        }
    }
}

int64_t tt_census(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    census self = {lua, lua_gettop(lua) - 1, .waiting = lua_gettop(lua)};
    for (tt_shelf shelf = TT_GLOBALS; shelf < TT_SHELVES; shelf++) {
        tt_push_shelf(lua, shelf);
        meet(&self);
    }
    meet_locals(&self);
    for (; self.waiting_count > 0; lua_pop(lua, 1)) {
        lua_rawgeti(lua, self.waiting, self.waiting_count--);
        open_object(&self);
    }
    lua_pop(lua, 2);
    return self.bytes;
}
