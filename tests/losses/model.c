/* Random histories of a store. Each action is cut off at its changes to a file, each in turn, and
 * is then given again. After each try, the store must keep five rules:
 *
 *   1. Nothing is lost that the user did not ask to lose.
 *   2. What was acknowledged is found by the next start.
 *   3. The save that was made last is listed first, whatever the clock says.
 *   4. Every sound save loads, in both releases of the game.
 *   5. Every save and copy has exactly the entries that it was made with.
 *
 * $MODEL_SEEDS is the number of histories, and $MODEL_FIRST the seed of the first. */
#include <savelore/zstd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "action.h"
#include "support/dice.h"
#include "support/suite.h"
#include "three.h"

enum {
    ACTIONS = 24,
    USUAL_SEEDS = 8
};

enum feature {
    PAGING = 1,
    COMPRESSION = 2,
    LARGE_ENTRY = 4
};

/* The seeds take these in turn. SQLite has many more steps than files, and at least three in each
 * transaction, so striking every third step still strikes every transaction. */
static const struct history {
    enum backend_kind backend;
    unsigned features;
    int stride; /* from one step that is struck to the next */
} histories[] = {
    {FILES, 0, 1},
    {FILES, PAGING, 1},
    {FILES, COMPRESSION, 1},
    {SQLITE, COMPRESSION, 3},
    {FILES, PAGING | LARGE_ENTRY, 1},
    {FILES, PAGING | COMPRESSION, 1},
    {SQLITE, PAGING, 3},
    {SQLITE, PAGING | COMPRESSION, 3},
    /* The usual seeds end here. */
    {FILES, PAGING, 1},
    {FILES, PAGING | COMPRESSION, 1},
    {SQLITE, 0, 1},
    {FILES, PAGING | COMPRESSION | LARGE_ENTRY, 1},
    {FILES, PAGING, 1},
    {FILES, PAGING | COMPRESSION, 1},
    {SQLITE, PAGING, 1},
    {FILES, 0, 1},
};

static struct history history;

static const char *const verb_names[] = {"play",    "checkpoint", "save as",     "put",
                                         "restore", "copy",       "delete copy", "delete"};

static char story[8192];                /* what has happened, for a failure's message */
static int latest_progress[SLOT_COUNT]; /* the last save that a game made in each slot, or 0 */

/* The backup that a slot had when its save was lost or damaged, until it is restored; or 0. */
static int last_resort[SLOT_COUNT];

/* These are by the number of a save: its `writers`, and which of the parts that it wrote have been
 * damaged on purpose anywhere. */
static int writers_of[ACTIONS + 1][PART_COUNT];
static unsigned damaged_parts_of[ACTIONS + 1];

/* What the history has come across, which shows that it tests what it is meant to. */
static struct {
    int steps;
    bool link;
    bool late_write;
    bool entry;
    bool compressed_record;
} reached;

#define REQUIRE(condition, what) ck_assert_msg(condition, "%s, after:\n%s", what, story)

/* A paged history is also played by a release that lacks the root. */
static enum release latest_release(void)
{
    return history.features & PAGING ? PAGED : SECOND;
}

/* ---- The rules ---- */

/* Whether the action asks for this copy, or with the name "" the current save, to go. */
static bool may_lose(const struct action *action, const struct slot_survey *before,
                     const struct slot_survey *after, const struct held *held)
{
    const bool is_named = strcmp(held->name, action->copy) == 0;
    if (action->verb == DELETE || action->verb == DELETE_COPY)
        return action->verb == DELETE || is_named;
    if (action->verb == RESTORE || action->verb == COPY)
        return false;
    if (action->verb == CHECKPOINT && is_named)
        return true;
    /* A joined game writes its backup after its save, and may not get that far. */
    if (!held->name[0])
        return action->verb < SAVE_AS && after->current.label.save == action->result.label.save;
    /* A new backup overwrites the one before it. It is sound even if an entry of the current save
     * is not, where the old backup had that entry already. */
    const struct held *const backup = survey_find_copy(after, SVL_COPY_PREVIOUS);
    const bool is_backed_up =
        backup && is_sound(backup) && backup->label.save == before->current.label.save;
    return strcmp(held->name, SVL_COPY_PREVIOUS) == 0 &&
           (is_sound(&before->current) || is_backed_up) &&
           held->label.save != last_resort[action->slot] &&
           (is_by_game(action) || held->label.save != latest_progress[action->slot]);
}

static void check_nothing_is_lost(const struct action *action, const struct survey *before,
                                  const struct survey *after)
{
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct slot_survey *const was = &before->slots[i];
        for (int j = -1; j < was->copy_count; j++) {
            const struct held *const held = j < 0 ? &was->current : &was->copies[j];
            ck_assert_msg(!held->label.save || survey_holds(&after->slots[i], held) ||
                              (i == action->slot && may_lose(action, was, &after->slots[i], held)),
                          "%s '%s' lost save %d, after:\n%s", slot_names[i], held->name,
                          held->label.save, story);
        }
    }
}

static void check_parts(const char *slot, const struct held *held)
{
    for (int part = 0; part < PART_COUNT; part++) {
        const int writer = writers_of[held->label.save][part];
        if (held->writers[part] != writer)
            ck_abort_msg("%s '%s' is save %d, but its %s is of save %d and not %d, after:\n%s",
                         slot, held->name, held->label.save, part_names[part], held->writers[part],
                         writer, story);
        if (is_damaged(held, part) && !(damaged_parts_of[writer] >> part & 1))
            ck_abort_msg("%s '%s' has damage in %s, after:\n%s", slot, held->name, part_names[part],
                         story);
        reached.entry |= writer && part != PROFILE;
    }
    reached.compressed_record |= held->is_compressed;
}

static void check_no_save_is_mixed(const struct survey *survey)
{
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct slot_survey *const slot = &survey->slots[i];
        for (int j = -1; j < slot->copy_count; j++)
            check_parts(slot_names[i], j < 0 ? &slot->current : &slot->copies[j]);
    }
}

static bool is_same(const struct held *a, const struct held *b)
{
    return a->label.save == b->label.save && a->damaged_parts == b->damaged_parts;
}

/* With no mishap, a new save makes the one before it the backup. */
static void check_backup(const struct action *action, const struct slot_survey *before,
                         const struct slot_survey *after)
{
    const struct held *const backup = survey_find_copy(after, SVL_COPY_PREVIOUS);
    if (action->verb <= PUT && is_sound(&before->current) &&
        !is_same(&before->current, &after->current))
        REQUIRE(backup && is_same(backup, &before->current), "the backup is wrong");
}

static void check_result(const struct action *action, const struct survey *before,
                         const struct survey *after, bool is_acknowledged)
{
    const struct slot_survey *const slot = &after->slots[action->slot];
    const struct held *const named = survey_find_copy(slot, action->copy);
    REQUIRE(is_same(&slot->current, &action->result) ||
                (!is_acknowledged && is_same(&slot->current, &before->slots[action->slot].current)),
            "the current save is wrong");
    if (is_acknowledged && action->verb == CHECKPOINT)
        REQUIRE(named && is_same(named, &slot->current), "the checkpoint is wrong");
    if (is_acknowledged && action->verb == DELETE_COPY)
        REQUIRE(!named, "the copy is still there");
    if (is_acknowledged && action->verb == DELETE)
        REQUIRE(slot->copy_count == 0, "copies are still there");
    for (int i = 0; i < slot->copy_count && is_sound(&slot->current); i++)
        REQUIRE(slot->copies[i].name[0] == '@' ||
                    slot->copies[i].label.playthrough == slot->current.label.playthrough,
                "a checkpoint is of another playthrough");
}

static void check_entries_load(svl_owner *owner, const struct held *save)
{
    int64_t *keys = NULL;
    size_t count = 0;
    size_t listed = 0;
    assert_ok(three_Chunks_keys(owner, &keys, &count, &arena, &error));
    bool is_right = true;
    for (int key = FIRST_KEY; key < PART_COUNT; key++) {
        const int writer = save->writers[key];
        is_right &= writer_of_entry(owner, key) == (is_damaged(save, key) ? DAMAGED : writer);
        is_right &= !writer || (listed < count && keys[listed++] == key);
    }
    REQUIRE(is_right && listed == count, "its entries load wrongly");
}

/* Starts one release of the game, which finds every sound save, and `newest` first in its list. A
 * damaged entry must cost no more than itself. */
static void check_next_start(const struct survey *survey, enum release release, const char *newest)
{
    svl_slots slots;
    assert_ok(svl_store_open(&store, schema_of(release), &options, &error));
    assert_ok(svl_slot_list(store, NULL, &slots, &arena, &error));
    REQUIRE(!newest || strcmp(slots.items[0].name, newest) == 0, "the last save is not first");
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct held *const current = &survey->slots[i].current;
        if (!current->label.save || is_damaged(current, PROFILE))
            continue;
        svl_owner *const owner = join(slot_names[i]);
        REQUIRE(writer_of_profile(owner, release) == current->writers[PROFILE], "it loads wrongly");
        if (release == PAGED)
            check_entries_load(owner, current);
    }
    quit();
}

/* Tries the action once, from the state `before`, and checks the state that it leaves. */
static struct cut try(const struct action *action, enum mishap mishap, int step,
                      const struct survey *before, struct survey *after)
{
    const struct cut cut = run_cut_off(mishap, step, act, action);
    /* A save that changes nothing is not a new one. */
    const bool is_new = before->slots[action->slot].current.label.save != action->result.label.save;
    const bool is_newest = cut.succeeded && action->verb <= PUT && is_new;
    survey_take(after);
    REQUIRE(cut.happened || cut.succeeded, "it failed by itself");
    check_no_save_is_mixed(after);
    check_nothing_is_lost(action, before, after);
    check_result(action, before, after, cut.succeeded);
    if (!cut.happened)
        check_backup(action, &before->slots[action->slot], &after->slots[action->slot]);
    for (int is_updated = 0; is_updated < 2; is_updated++)
        if (!cut.happened || step % 2 == is_updated)
            check_next_start(after, is_updated ? latest_release() : FIRST,
                             is_newest ? slot_names[action->slot] : NULL);
    reached.link |= cut.struck_link;
    reached.late_write |= cut.struck_late_write;
    return cut;
}

/* Whether a user who saw the action fail would give it again. */
static bool is_worth_repeating(const struct action *action, const struct slot_survey *slot)
{
    if (action->verb == DELETE)
        return slot->copy_count > 0 || slot->current.label.save;
    /* Once the restore has happened, a copy may be gone or hold the other save. */
    const struct held *const copy = survey_find_copy(slot, action->copy);
    if (action->verb == RESTORE)
        return copy && is_same(copy, &action->result);
    return action->verb != DELETE_COPY || copy;
}

/* ---- Histories ---- */

static uint64_t dice;

static int roll(int sides)
{
    dice = dice_mix(dice, 0);
    return (int)(dice % (uint64_t)sides);
}

#define TELL(...) snprintf(story + strlen(story), sizeof story - strlen(story), __VA_ARGS__)

static enum touch choose_touch(const struct action *action, int part)
{
    static const enum touch touches[] = {LEAVE, LEAVE, LEAVE, READ, EDIT, EDIT, SET, REMOVE};
    if (part == PROFILE || action->release != PAGED)
        return part == PROFILE ? EDIT : LEAVE;
    const enum touch touch = touches[roll(sizeof touches / sizeof *touches)];
    return is_damaged(&action->result, part) && (touch == READ || touch == EDIT) ? LEAVE : touch;
}

/* Chooses how the action makes a new save from `base`, which is NULL for a new game. */
static void choose_changes(struct action *action, const struct held *base, int number)
{
    struct held *const result = &action->result;
    const int put_part = history.features & PAGING ? roll(PART_COUNT) : PROFILE;
    *result = base ? *base : (struct held){0};
    result->label = (struct label){number, result->label.save ? result->label.playthrough : number};
    for (int part = 0; part < PART_COUNT; part++) {
        const enum touch touch = is_by_game(action) ? choose_touch(action, part)
                                 : part == put_part ? SET
                                                    : LEAVE;
        action->touches[part] = touch;
        if (touch == LEAVE || touch == READ)
            continue;
        result->writers[part] = touch == REMOVE ? 0 : number;
        result->damaged_parts &= ~(1U << part);
    }
    memcpy(writers_of[number], result->writers, sizeof result->writers);
}

/* A game can go on from a save that has a damaged entry, and so can a command, but neither can copy
 * it. */
static bool can_go_on_from(const struct action *action, const struct held *base)
{
    if (action->verb == SAVE_AS)
        return !base || is_sound(base);
    return action->verb == CHECKPOINT ? !base->damaged_parts : !is_damaged(base, PROFILE);
}

/* Returns false for an action that the state does not allow. `number` is new each time. */
static bool make_action(struct action *action, const struct survey *state, int number)
{
    static const enum verb verbs[] = {PLAY,    PLAY, PLAY,        CHECKPOINT, CHECKPOINT, SAVE_AS,
                                      SAVE_AS, PUT,  PUT,         RESTORE,    RESTORE,    RESTORE,
                                      COPY,    COPY, DELETE_COPY, DELETE};
    /* Losses come from a row of actions on one slot, so each is often like the one before. */
    const enum verb verb = roll(4) == 0 ? action->verb : verbs[roll(sizeof verbs / sizeof *verbs)];
    const int chosen = roll(4) == 0 ? roll(SLOT_COUNT) : action->slot;
    *action = (struct action){.verb = verb, .slot = chosen};
    action->source = roll(SLOT_COUNT + 1) - 1;
    action->joins_source =
        verb == SAVE_AS && action->source >= 0 && action->source != chosen && roll(3) > 0;
    action->release = roll(history.features & PAGING ? 5 : 2) ? latest_release() : FIRST;
    action->compresses = history.features & COMPRESSION && roll(3) > 0;
    action->unloads = roll(2);
    const struct slot_survey *const slot = &state->slots[action->slot];
    const struct held *const copy = slot->copy_count ? &slot->copies[roll(slot->copy_count)] : NULL;
    const struct held *const source =
        action->source < 0 ? NULL : &state->slots[action->source].current;
    if (verb == CHECKPOINT)
        snprintf(action->copy, sizeof action->copy, "%s", roll(2) ? "boss" : "gate");
    if (verb <= PUT) {
        const struct held *const base = verb == SAVE_AS ? source : &slot->current;
        choose_changes(action, base, number);
        return can_go_on_from(action, base);
    }
    const struct held *const result = verb == COPY      ? source
                                      : verb == RESTORE ? copy
                                                        : &slot->current;
    if (!result || (verb != COPY && !copy))
        return false;
    action->result = verb == DELETE ? (struct held){0} : *result;
    if (verb == COPY)
        return is_sound(source) && action->source != action->slot;
    memcpy(action->copy, copy->name, sizeof action->copy);
    return verb != RESTORE || is_sound(copy);
}

static void tell_action(const struct action *action)
{
    TELL("release %d%s: %s %s (%d%s, '%.20s') makes %d with ", (int)action->release + 1,
         action->compresses ? " zstd" : "", verb_names[action->verb], slot_names[action->slot],
         action->source, action->joins_source ? " joined" : "", action->copy,
         action->result.label.save);
    for (int part = 0; part < PART_COUNT; part++)
        TELL("%c", "-resx"[action->touches[part]]);
}

static void damage(const struct held *current, int slot, int part)
{
    damaged_parts_of[current->writers[part]] |= 1U << part;
    damage_part(slot_names[slot], part);
    TELL("%s has damage in %s\n", slot_names[slot], part_names[part]);
}

static void meddle(struct survey *state, int slot)
{
    static const long errors[] = {0, -DAY, DAY, -1, 400L * DAY};
    const struct held *const current = &state->slots[slot].current;
    const int choice = roll(12);
    if (choice >= 8) {
        machine.clock_error = errors[roll(sizeof errors / sizeof *errors)];
        TELL("the clock is off by %ld\n", machine.clock_error);
        return;
    }
    const int part = choice < 2 ? PROFILE : FIRST_KEY + roll(PART_COUNT - FIRST_KEY);
    if (choice > 3 || !is_sound(current) || (choice > 0 && !current->writers[part]))
        return;
    /* A game plays on past a damaged entry, and its later saves then make backups as usual. */
    if (part == PROFILE) {
        const struct held *const backup = survey_find_copy(&state->slots[slot], SVL_COPY_PREVIOUS);
        last_resort[slot] = backup ? backup->label.save : 0;
    }
    if (choice == 0) {
        lose_save(slot_names[slot]);
        TELL("%s is lost\n", slot_names[slot]);
    } else {
        damage(current, slot, part);
    }
    disconnect();
    survey_take(state);
}

/* Leaves the store as one of the tries left it: usually the one that was not cut off. */
static int try_every_step(const struct action *action, struct survey *state)
{
    static struct survey cut_off;
    static struct survey repeated;
    const enum mishap mishap = roll(MISHAP_COUNT);
    const size_t told = strlen(story);
    int step = -roll(history.stride);
    files_remember();
    for (bool was_cut = true; was_cut; files_restore()) {
        story[told] = '\0';
        step += history.stride;
        TELL(", %s at step %d", mishap == KILL ? "killed" : "full", step);
        was_cut = try(action, mishap, step, state, &cut_off).happened;
        if (!is_worth_repeating(action, &cut_off.slots[action->slot]))
            continue;
        TELL(", and again");
        try(action, KILL, INT32_MAX, &cut_off, &repeated);
        if (!is_by_game(action))
            check_nothing_is_lost(action, state, &repeated);
    }
    const int last = roll(4) == 0 ? 1 + roll(step) : INT32_MAX;
    story[told] = '\0';
    TELL(last == INT32_MAX ? "\n" : ", left cut off\n");
    try(action, mishap, last, state, &cut_off);
    *state = cut_off;
    return step;
}

START_TEST(every_action_keeps_the_rules_wherever_it_is_cut_off)
{
    static struct survey state;
    struct action action = {.verb = PLAY};
    history = histories[(size_t)_i % (sizeof histories / sizeof *histories)];
    has_large_entry = history.features & LARGE_ENTRY;
    choose(history.backend);
    options.formats[0] = svl_zstd_format();
    dice = (uint64_t)_i;
    survey_take(&state);
    for (int number = 1; number <= ACTIONS; number++) {
        meddle(&state, action.slot);
        while (!make_action(&action, &state, number))
            continue;
        tell_action(&action);
        reached.steps += try_every_step(&action, &state);
        if (is_by_game(&action) && state.slots[action.slot].current.label.save == number)
            latest_progress[action.slot] = number;
        if (state.slots[action.slot].current.label.save == last_resort[action.slot])
            last_resort[action.slot] = 0;
    }
    /* Fewer steps would mean that the mishaps never reached the file operations. */
    ck_assert_int_gt(reached.steps, 5L * ACTIONS);
    /* A further seed may happen to miss one of these. */
    if (_i >= USUAL_SEEDS)
        return;
    ck_assert(reached.link == (history.backend == FILES));
    ck_assert(reached.late_write == has_large_entry);
    ck_assert(reached.entry == ((history.features & PAGING) != 0));
    ck_assert(reached.compressed_record == ((history.features & COMPRESSION) != 0));
}
END_TEST

/* A kill leaves a link to the current save behind, which the next write has to cope with. */
START_TEST(remembered_files_keep_their_links_and_empty_folders)
{
    struct stat first;
    struct stat second;
    write_file("saves/a.save", "save");
    ck_assert(mkdir("saves/a.copies", 0777) == 0 && mkdir("saves/b.copies", 0777) == 0);
    ck_assert_int_eq(link("saves/a.save", "saves/a.copies/.previous.new"), 0);
    files_remember();
    write_file("saves/a.save", "changed");
    files_restore();
    ck_assert(stat("saves/a.save", &first) == 0 &&
              stat("saves/a.copies/.previous.new", &second) == 0);
    ck_assert(first.st_ino == second.st_ino && access("saves/b.copies", F_OK) == 0);
    ck_assert_str_eq(read_file("saves/a.save", NULL), "save");
}
END_TEST

static int setting(const char *name, int usual)
{
    const char *const text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

Suite *test_suite(void)
{
    const int first = setting("MODEL_FIRST", 0);
    Suite *const suite = suite_create("model");
    TCase *const tests = play_case("model");
    tcase_add_loop_test(tests, every_action_keeps_the_rules_wherever_it_is_cut_off, first,
                        first + setting("MODEL_SEEDS", USUAL_SEEDS));
    tcase_add_test(tests, remembered_files_keep_their_links_and_empty_folders);
    suite_add_tcase(suite, tests);
    return suite;
}
