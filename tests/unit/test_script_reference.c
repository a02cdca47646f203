/* The annotations and docs/script-api.md must list the members that scripts have, and no others. Each of the
 * three is boiled down to words: "radius" for a property, "health=" if it can be set, and "kill()". */
#include "server/games/annotations.h"
#include "server/util/files.h"
#include "sim/script/object.h"
#include "tests/unit/support.h"

#include <ctype.h>
#include <string.h>

enum { MOST_WORDS = 100 };

typedef struct {
    char items[MOST_WORDS][TT_MAX_NAME_BYTES];
    int count;
} words;

static void add_word(words *list, const char *name, const char *mark)
{
    int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyz_");
    assert_in_range(list->count, 0, MOST_WORDS - 1);
    snprintf(list->items[list->count++], sizeof *list->items, "%.*s%s", length, name, mark);
}

static words in_the_table(const tt_class_rules *class)
{
    words list = {0};
    for (const tt_member *member = class->members; member < class->members + class->member_count; member++)
        add_word(&list, member->name, member->call ? "()" : member->set ? "=" : "");
    return list;
}

/* What follows `start`, or NULL if the text does not begin so. */
static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static words in_the_annotations(const tt_class_rules *class)
{
    char heading[64], method[64];
    snprintf(heading, sizeof heading, "---@class truetick.%c%s", toupper(*class->name), class->name + 1);
    snprintf(method, sizeof method, "function %c%s:", toupper(*class->name), class->name + 1);
    ttp_buffer text = tt_annotations(NULL);
    words list = {0};
    bool is_inside = false;
    for (const char *line = strtok((char *)text.data, "\n"); line; line = strtok(NULL, "\n")) {
        is_inside = after(line, "---@class ") ? strcmp(line, heading) == 0 : is_inside;
        if (is_inside && after(line, "---@field "))
            add_word(&list, after(line, "---@field "), strstr(line, " Can be set") ? "=" : "");
        else if (after(line, method))
            add_word(&list, after(line, method), "()");
    }
    ttp_buffer_free(&text);
    return list;
}

/* Members stand in backticks in the first cell. */
static void add_row(words *list, const char *row)
{
    const char *end = strchr(row + 1, '|');
    for (const char *open = strchr(row, '`'), *close; open && open < end; open = strchr(close + 1, '`')) {
        close = strchr(open + 1, '`');
        add_word(list, open + 1, strchr(")}", close[-1]) ? "()" : after(close, "` ✎") ? "=" : "");
    }
}

static words in_the_docs(const tt_class_rules *class)
{
    ttp_buffer text = {0};
    assert_true(tt_read_file("docs/script-api.md", 1 << 20, &text, &(tt_error){0}));
    ttp_buffer_add(&text, "", 1);
    words list = {0};
    bool is_inside = false;
    for (const char *line = strtok((char *)text.data, "\n"); line; line = strtok(NULL, "\n")) {
        is_inside = after(line, "## ") ? tt_name_is(after(line, "## "), class->with_article) : is_inside;
        if (is_inside && *line == '|')
            add_row(&list, line);
    }
    ttp_buffer_free(&text);
    return list;
}

static void assert_all_among(const words *some, const words *others, const char *class, const char *fault)
{
    for (int i = 0; i < some->count; i++) {
        bool is_among = false;
        for (int j = 0; j < others->count; j++)
            is_among |= strcmp(some->items[i], others->items[j]) == 0;
        if (!is_among)
            fail_msg("\"%s\" of %s %s", some->items[i], class, fault);
    }
}

static void assert_agrees(words (*read)(const tt_class_rules *class))
{
    for (tt_class index = 0; index < TT_CLASSES; index++) {
        const tt_class_rules *class = tt_class_rules_of(index);
        words real = in_the_table(class), written = read(class);
        assert_all_among(&real, &written, class->with_article, "is not written down");
        assert_all_among(&written, &real, class->with_article, "is written down, but does not exist");
    }
}

static void the_annotations_have_the_real_members(void **state)
{
    assert_agrees(in_the_annotations);
}

static void the_reference_has_the_real_members(void **state)
{
    assert_agrees(in_the_docs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_annotations_have_the_real_members),
        cmocka_unit_test(the_reference_has_the_real_members),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
