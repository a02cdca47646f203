/* A level's victory rules. */
#include "sim/load/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 200, MOST_NAMES = 1000, MOST_CORNERS = 10000 };

typedef struct {
    int32_t amount;
    bool is_on;
    const tt_yaml *inner, *names, *zone, *teams, *text, *tie_break;
} rule_entry;

#define AT(member) offsetof(rule_entry, member)

static const char *const measures[] = {[TT_MOST_SCORE] = "score",
                                       [TT_MOST_HEALTH] = "health",
                                       [TT_MOST_UNITS] = "units",
                                       [TT_MOST_GATHERED] = "gathered"};
static const char *const bare_rules[] = {"eliminate", "waves_cleared"};

/* A map has one key that gives the rule's kind. Those come first, in the order of tt_reason. */
enum { FIRST_KIND = TT_BY_ELIMINATION, KINDS = TT_BY_NOT + 1 - FIRST_KIND };

static const tt_key rule_keys[] = {
    {"eliminate", "Met when all opponents are out.", TT_KEY_FLAG, .offset = AT(is_on)},
    {"time_limit", "Ends the level after this time, as a draw or by the tie-break.", TT_KEY_TIME, AT(amount),
     TT_SOME_TIME},
    {"destroy", "Met when these named units have died.", TT_KEY_NAMES, .offset = AT(names)},
    {"protect", "Fails when one of these named units dies.", TT_KEY_NAMES, .offset = AT(names)},
    {"survive", "Met after this time.", TT_KEY_TIME, AT(amount), TT_SOME_TIME},
    {"reach", "Met when units are in this zone.", TT_KEY_TEXT, .offset = AT(zone)},
    {"hold", "Met when a side has had this zone to itself for a time.", TT_KEY_TEXT, .offset = AT(zone)},
    {"score", "Met at these points.", TT_KEY_WHOLE, AT(amount), TT_WITHIN(1, TT_MOST_POINTS)},
    {"waves_cleared", "Met when all enemies have come and gone.", TT_KEY_FLAG, .offset = AT(is_on)},
    {"all", "Met when all of these are.", TT_KEY_LIST, AT(inner), TT_OF(tt_rule_form)},
    {"any", "Met when one of these is.", TT_KEY_LIST, AT(inner), TT_OF(tt_rule_form)},
    {"not", "Fails when this is met, and is met when it fails.", TT_KEY_ONE_OF, AT(inner),
     TT_OF(tt_rule_form)},

    {"team", "The teams that are asked.", TT_KEY_NAMES, .offset = AT(teams)},
    {"text", "A line for clients to show.", TT_KEY_TEXT, .offset = AT(text)},
    {"for", "How long a zone must be held.", TT_KEY_TIME, AT(amount), TT_SOME_TIME},
    {"count", "How many units must reach a zone; 1 by default.", TT_KEY_WHOLE, AT(amount),
     TT_WITHIN(1, TT_MAX_ENTITIES)},
    {"units", "The named units that must reach a zone.", TT_KEY_NAMES, .offset = AT(names)},
    {"tie_break", "What decides at the time limit, in order.", TT_KEY_NAMES, AT(tie_break),
     TT_AMONG(measures)},
};

static const struct {
    const char *key;
    tt_reason kind;
} modifiers[] = {{"for", TT_BY_HOLDING},
                 {"count", TT_BY_REACHING},
                 {"units", TT_BY_REACHING},
                 {"tie_break", TT_BY_TIME_LIMIT}};

static const tt_key rule_forms[] = {
    {"bare_rule", "A rule that takes no value.", TT_KEY_CHOICE, TT_AMONG(bare_rules)},
    {"full_rule", "A rule with its value and its settings.", TT_KEY_GROUP, TT_HAVING(rule_keys)},
};

const tt_key tt_rule_form = {"rule", "A victory rule.", TT_KEY_ONE_OF, TT_HAVING(rule_forms)};

typedef struct {
    tt_loader *loader;
    const tt_level_rules *level;
    const char *subject;
    TT_LIST(tt_victory_rule) rules;
    struct named_spawn {
        const char *name;
        tt_named_unit unit;
    } * named; /* sorted */
    int named_count;
    int corner_count; /* bounds a tick's work, and what clients are told */
} rulebook;

static void list_named_spawns(rulebook *book)
{
    const tt_level_rules *level = book->level;
    book->named = tt_allocate(level->spawn_count, sizeof *book->named);
    for (const tt_spawn *spawn = level->spawns; spawn < level->spawns + level->spawn_count; spawn++)
        if (spawn->name)
            book->named[book->named_count++] = (struct named_spawn){
                book->loader->game->spawn_names[spawn->name - 1], {spawn->name, spawn->team}};
    qsort(book->named, book->named_count, sizeof *book->named, tt_name_compare_items);
}

static void read_units(rulebook *book, const tt_yaml *names, tt_victory_rule *rule)
{
    tt_loader *loader = book->loader;
    int count = tt_yaml_count(names);
    if (count < 1 || count > MOST_NAMES) {
        tt_problem_at(loader->problems, names->place, "a victory rule names 1 to %d units, not %d",
                      MOST_NAMES, count);
        return;
    }
    tt_names known = TT_NAMES(book->named, book->named_count);
    tt_named_unit *units = tt_arena_allocate(&loader->game->arena, count, sizeof *units);
    for (int i = 0; i < count && tt_loader_is_listening(loader); i++) {
        int index = tt_names_find_sorted(known, tt_yaml_at(names, i)->text);
        if (index == TT_NOT_FOUND)
            tt_read_reference(loader, tt_yaml_at(names, i), book->subject, "spawn name", known);
        else
            units[rule->unit_count++] = book->named[index].unit;
    }
    rule->units = units;
}

static void read_zone(rulebook *book, const tt_yaml *name, tt_victory_rule *rule)
{
    if (book->corner_count > MOST_CORNERS)
        return;
    rule->zones = tt_read_zones(book->loader, book->level, name, book->subject);
    for (int i = 0; i < rule->zones.count; i++) {
        book->corner_count += rule->zones.items[i].point_count;
        if (rule->zones.items[i].kind == TT_ZONE_ROUTE)
            tt_problem_at(book->loader->problems, name->place,
                          "\"%.80s\" is a route, and this rule needs an area or a point", name->text);
    }
    if (book->corner_count > MOST_CORNERS)
        tt_problem_at(book->loader->problems, name->place,
                      "the zones in the rules of %s have more than %d corners; draw them simpler",
                      book->subject, MOST_CORNERS);
}

static void read_teams(rulebook *book, const tt_yaml *names, tt_victory_rule *rule)
{
    const tt_game *game = book->loader->game;
    tt_choices teams = tt_read_references(book->loader, names, book->subject, "team",
                                          TT_NAMES(game->teams, game->team_count));
    for (int i = 0; i < teams.count; i++)
        rule->teams |= tt_team_bit(teams.items[i]);
    if (rule->depth > 0 && teams.count > 1)
        tt_problem_at(book->loader->problems, names->place,
                      "a rule inside another names one \"team\"; combine several with \"any\" or \"all\"");
}

static void read_text(rulebook *book, const tt_yaml *text, tt_victory_rule *rule)
{
    size_t length = strlen(text->text);
    if (length > LONGEST_TEXT)
        tt_problem_at(book->loader->problems, text->place, "a rule's \"text\" has at most %d bytes",
                      LONGEST_TEXT);
    else
        rule->text = tt_arena_text(&book->loader->game->arena, text->text, length);
}

static tt_reason kind_named(const char *name)
{
    int index = tt_names_find(TT_NAMES(rule_keys, KINDS), name);
    return index == TT_NOT_FOUND ? TT_NO_REASON : FIRST_KIND + index;
}

static tt_reason read_bare(rulebook *book, const tt_yaml *node)
{
    int index =
        tt_read_reference(book->loader, node, book->subject, "victory rule", TT_NAMES(rule_keys, KINDS));
    if (index == TT_NOT_FOUND || rule_keys[index].kind == TT_KEY_FLAG)
        return kind_named(node->text);
    const char *example = rule_keys[index].kind <= TT_KEY_TIME ? "60" : "...";
    tt_problem_at(book->loader->problems, node->place, "\"%s\" needs a value, as in {%s: %s}",
                  rule_keys[index].name, rule_keys[index].name, example);
    return TT_NO_REASON;
}

static tt_reason kind_of_map(rulebook *book, const tt_yaml *node)
{
    tt_reason kind = TT_NO_REASON;
    int count = 0;
    for (int i = 0; i < node->count; i++) {
        tt_reason named =
            node->items[i].value->kind == TT_YAML_NULL ? TT_NO_REASON : kind_named(node->items[i].key->text);
        kind = named ? named : kind;
        count += named != TT_NO_REASON;
    }
    if (count != 1)
        tt_problem_at(
            book->loader->problems, node->place,
            "give each victory rule of %s its own item and its value, as in [eliminate, {time_limit: 60}]",
            book->subject);
    return count == 1 ? kind : TT_NO_REASON;
}

static void check_keys(rulebook *book, const tt_yaml *node, tt_reason kind, const rule_entry *entry)
{
    tt_problems *problems = book->loader->problems;
    const tt_key *key = &rule_keys[kind - FIRST_KIND];
    for (int i = 0; i < TT_COUNT_OF(modifiers); i++)
        if (modifiers[i].kind != kind && tt_yaml_get(node, modifiers[i].key))
            tt_problem_at(problems, node->place, "\"%s\" goes with \"%s\", and not with \"%s\"",
                          modifiers[i].key, rule_keys[modifiers[i].kind - FIRST_KIND].name, key->name);
    if (kind == TT_BY_HOLDING && entry->amount == 0)
        tt_problem_at(problems, node->place, "\"hold\" needs a time, as in {hold: hill, for: 60}");
    if (kind == TT_BY_REACHING && entry->amount > 0 && entry->names)
        tt_problem_at(problems, node->place, "\"reach\" has both \"count\" and \"units\"; keep one");
    if (key->kind == TT_KEY_FLAG && !entry->is_on)
        tt_problem_at(problems, node->place, "\"%s\" can only be true; leave the rule out", key->name);
    if (key->kind == TT_KEY_LIST && entry->inner->count == 0)
        tt_problem_at(problems, node->place, "\"%s\" needs at least one rule", key->name);
}

/* Returns the rules inside it, if any. */
static const tt_yaml *read_full(rulebook *book, const tt_yaml *node, tt_victory_rule *rule)
{
    rule_entry entry = {0};
    char subject[sizeof(tt_subject) + 16];
    snprintf(subject, sizeof subject, "a rule of %s", book->subject);
    if (!tt_read_keys(book->loader, node, subject, TT_KEYS(rule_keys), &entry))
        return NULL;
    rule->kind = kind_of_map(book, node);
    if (!rule->kind)
        return NULL;
    check_keys(book, node, rule->kind, &entry);
    rule->amount = tt_max(entry.amount, 1);
    rule->tie_break = tt_read_references(book->loader, entry.tie_break, book->subject, "tie-break",
                                         TT_NAMES(measures, TT_COUNT_OF(measures)));
    read_teams(book, entry.teams, rule);
    if (entry.names)
        read_units(book, entry.names, rule);
    if (entry.zone)
        read_zone(book, entry.zone, rule);
    if (entry.text)
        read_text(book, entry.text, rule);
    return entry.inner;
}

static void load_rule(rulebook *book, const tt_yaml *node, int depth)
{
    int index = book->rules.count;
    tt_victory_rule rule = {.depth = depth};
    const tt_yaml *inner = NULL;
    if (index == TT_MAX_RULES)
        tt_problem_at(book->loader->problems, node->place, "%s has more than %d victory rules", book->subject,
                      TT_MAX_RULES);
    else if (index > TT_MAX_RULES)
        return;
    else if (node->kind == TT_YAML_SCALAR)
        rule.kind = read_bare(book, node);
    else
        inner = read_full(book, node, &rule);
    TT_APPEND(book->rules, rule);
    if (inner && rule.kind == TT_BY_NOT)
        load_rule(book, inner, depth + 1);
    for (int i = 0; inner && rule.kind != TT_BY_NOT && i < inner->count; i++)
        load_rule(book, inner->items[i].value, depth + 1);
    book->rules.items[index].size = book->rules.count - index;
}

void tt_load_victory(tt_loader *loader, const tt_yaml *node, tt_level_rules *level)
{
    tt_game *game = loader->game;
    tt_subject subject = tt_subject_named("level", level->name);
    rulebook book = {loader, level, .subject = subject.text};
    list_named_spawns(&book);
    for (int i = 0; i < tt_yaml_count(node); i++)
        load_rule(&book, tt_yaml_at(node, i), 0);
    level->victory = tt_arena_copy(&game->arena, book.rules.items, book.rules.count, sizeof *level->victory);
    level->victory_count = book.rules.count;
    game->most_rules = tt_max(game->most_rules, level->victory_count);
    free(book.rules.items);
    free(book.named);
}
