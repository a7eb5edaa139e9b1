/* Random histories of a store. Each action is cut off at every one of its changes to a file in
 * turn, and is then given again. After each try, the store must keep four rules:
 *
 *   1. Nothing is lost that the user did not ask to lose.
 *   2. What was acknowledged is found by the next start.
 *   3. The save that was made last is listed first, whatever the clock says.
 *   4. Every sound save loads, in both releases of the game.
 *
 * $MODEL_SEEDS is the number of histories. Every fourth is on SQLite, which takes more steps. */
#include <stdio.h>
#include <stdlib.h>

#include "store/backends/locate.h"
#include "store/commit/replace.h"
#include "support/dice.h"
#include "support/suite.h"
#include "survey.h"
#include "two.h"

enum {
    ACTIONS = 24,
    USUAL_SEEDS = 8
};

enum verb {
    PLAY,
    CHECKPOINT,
    SAVE_AS,
    PUT,
    RESTORE,
    COPY,
    DELETE_COPY,
    DELETE
};

static const char *const verb_names[] = {"play",    "checkpoint", "save as",     "put",
                                         "restore", "copy",       "delete copy", "delete"};

struct action {
    enum verb verb;
    int slot;
    int source; /* the slot to copy or to load; for a new game, -1 */
    char copy[96];
    bool is_updated;    /* the second release does it */
    struct label label; /* of the slot's save afterwards */
};

static char story[4096];                /* what has happened, for a failure's message */
static int latest_progress[SLOT_COUNT]; /* the last save that a game made in each slot, or 0 */

/* The backup that a slot had when its save was lost or damaged, until it is restored; or 0. */
static int last_resort[SLOT_COUNT];

#define REQUIRE(condition, what) ck_assert_msg(condition, "%s, after:\n%s", what, story)

static bool is_by_game(const struct action *action)
{
    return action->verb <= SAVE_AS;
}

static bool is_sound(const struct held *held)
{
    return held->label.save && !held->is_damaged;
}

/* ---- Acting, in a process of its own ---- */

static svl_status act_as_game(const struct action *action, const char *label)
{
    const char *const slot = slot_names[action->slot];
    svl_owner *owner = NULL;
    svl_status status = svl_join(store, action->verb == SAVE_AS ? NULL : slot, &owner, NULL);
    if (status == SVL_OK && action->verb == SAVE_AS && action->source >= 0)
        status = svl_load(owner, slot_names[action->source], NULL, NULL);
    if (status != SVL_OK)
        return status;
    status = action->is_updated
                 ? svl_string_set(&two_Profile_edit(owner)->Name, label, two_Profile_arena(owner))
                 : svl_string_set(&one_Profile_edit(owner)->Name, label, one_Profile_arena(owner));
    if (status != SVL_OK)
        return status;
    return action->verb == SAVE_AS      ? svl_save_as(owner, slot, NULL)
           : action->verb == CHECKPOINT ? svl_checkpoint(owner, action->copy, NULL)
                                        : svl_leave(owner, NULL);
}

/* What `savelore store put` does. */
static svl_status put(const char *slot, const char *label)
{
    svl_backend opened;
    svl_buffer record = {0};
    svl_timeline timeline = {0};
    const svl_raw_store raw_store = {.backend = &opened, .space = "", .timeline = &timeline};
    const one_profile profile = {.Name = svl_string_view(label)};
    svl_status status = svl_backend_open(&opened, options.location, options.drivers, 2, NULL, NULL);
    if (status == SVL_OK)
        status = one_profile_serialize(&profile, &record, NULL);
    const svl_blob blob = {"Profile", record.data, record.size};
    return status == SVL_OK ? svl_raw_store_put(&raw_store, slot, &blob, NULL, NULL) : status;
}

/* The process ends at once, so what was acknowledged has to last without a clean exit. */
static bool act(const void *job)
{
    const struct action *const action = job;
    const char *const slot = slot_names[action->slot];
    char label[LABEL_BYTES];
    label_spell(label, action->label);
    if (action->verb == PUT)
        return put(slot, label) == SVL_OK;
    if (svl_store_open(&store, action->is_updated ? &two_schema : &one_schema, &options, NULL))
        return false;
    if (is_by_game(action))
        return act_as_game(action, label) == SVL_OK;
    if (action->verb == RESTORE)
        return svl_slot_restore(store, slot, action->copy, NULL) == SVL_OK;
    if (action->verb == COPY)
        return svl_slot_copy(store, slot_names[action->source], slot, NULL) == SVL_OK;
    return svl_slot_delete(store, slot, action->verb == DELETE ? NULL : action->copy, NULL) ==
           SVL_OK;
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
        return action->verb < SAVE_AS && after->current.label.save == action->label.save;
    /* A new backup overwrites the one before it. */
    return strcmp(held->name, SVL_COPY_PREVIOUS) == 0 && is_sound(&before->current) &&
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
            ck_assert_msg(!held->label.save || survey_holds(&after->slots[i], held->label.save) ||
                              (i == action->slot && may_lose(action, was, &after->slots[i], held)),
                          "%s '%s' lost save %d, after:\n%s", slot_names[i], held->name,
                          held->label.save, story);
        }
    }
}

static void check_result(const struct action *action, const struct survey *before,
                         const struct survey *after, bool is_acknowledged)
{
    const struct slot_survey *const slot = &after->slots[action->slot];
    const struct held *const named = survey_find_copy(slot, action->copy);
    const int save = slot->current.label.save;
    REQUIRE(save == action->label.save ||
                (!is_acknowledged && save == before->slots[action->slot].current.label.save),
            "the current save is wrong");
    if (is_acknowledged && action->verb == CHECKPOINT)
        REQUIRE(named && named->label.save == save, "the checkpoint is wrong");
    if (is_acknowledged && action->verb == DELETE_COPY)
        REQUIRE(!named, "the copy is still there");
    if (is_acknowledged && action->verb == DELETE)
        REQUIRE(slot->copy_count == 0, "copies are still there");
    for (int i = 0; i < slot->copy_count && is_sound(&slot->current); i++)
        REQUIRE(slot->copies[i].name[0] == '@' ||
                    slot->copies[i].label.playthrough == slot->current.label.playthrough,
                "a checkpoint is of another playthrough");
}

/* Starts one release of the game, which finds every sound save, and `newest` first in its list. */
static void check_next_start(const struct survey *survey, bool is_updated, const char *newest)
{
    svl_slots slots;
    assert_ok(svl_store_open(&store, is_updated ? &two_schema : &one_schema, &options, &error));
    assert_ok(svl_slot_list(store, NULL, &slots, &arena, &error));
    REQUIRE(!newest || strcmp(slots.items[0].name, newest) == 0, "the last save is not first");
    for (int i = 0; i < SLOT_COUNT; i++) {
        const struct held *const current = &survey->slots[i].current;
        if (!is_sound(current))
            continue;
        const svl_owner *const owner = join(slot_names[i]);
        const svl_string name =
            is_updated ? two_Profile_get(owner)->Name : one_Profile_get(owner)->Name;
        REQUIRE(label_find(name.data, name.size).save == current->label.save, "it loads wrongly");
    }
    quit();
}

/* Tries the action once, from the state `before`, and checks the state that it leaves. */
static struct cut try(const struct action *action, enum mishap mishap, int step,
                      const struct survey *before, struct survey *after)
{
    const struct cut cut = run_cut_off(mishap, step, act, action);
    /* A save that changes nothing is not a new one. */
    const bool is_new = before->slots[action->slot].current.label.save != action->label.save;
    const bool is_newest = cut.succeeded && action->verb <= PUT && is_new;
    survey_take(after);
    REQUIRE(cut.happened || cut.succeeded, "it failed by itself");
    check_nothing_is_lost(action, before, after);
    check_result(action, before, after, cut.succeeded);
    for (int is_updated = 0; is_updated < 2; is_updated++)
        if (!cut.happened || step % 2 == is_updated)
            check_next_start(after, is_updated, is_newest ? slot_names[action->slot] : NULL);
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
        return copy && copy->label.save == action->label.save;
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

/* Returns false for an action that the state does not allow. `number` is new each time. */
static bool make_action(struct action *action, const struct survey *state, int number)
{
    static const enum verb verbs[] = {PLAY,    PLAY, CHECKPOINT, CHECKPOINT,  SAVE_AS,
                                      SAVE_AS, PUT,  PUT,        RESTORE,     RESTORE,
                                      RESTORE, COPY, COPY,       DELETE_COPY, DELETE};
    /* Losses come from a row of actions on one slot, so each is often like the one before. */
    const enum verb verb = roll(4) == 0 ? action->verb : verbs[roll(sizeof verbs / sizeof *verbs)];
    const int chosen = roll(4) == 0 ? roll(SLOT_COUNT) : action->slot;
    *action = (struct action){.verb = verb, .slot = chosen};
    action->source = roll(SLOT_COUNT + 1) - 1;
    action->is_updated = roll(2);
    const struct slot_survey *const slot = &state->slots[action->slot];
    const struct held *const copy = slot->copy_count ? &slot->copies[roll(slot->copy_count)] : NULL;
    const struct held *const source =
        action->source < 0 ? NULL : &state->slots[action->source].current;
    const struct held *const base = action->verb == SAVE_AS ? source : &slot->current;
    action->label =
        (struct label){number, base && base->label.save ? base->label.playthrough : number};
    if (action->verb == CHECKPOINT)
        snprintf(action->copy, sizeof action->copy, "%s", roll(2) ? "boss" : "gate");
    if (action->verb <= PUT)
        return !base || (!base->is_damaged && (action->verb != SAVE_AS || base->label.save));
    if (action->verb == COPY) {
        action->label = source ? source->label : action->label;
        return source && is_sound(source) && action->source != action->slot;
    }
    action->label = action->verb == DELETE ? (struct label){0, 0} : slot->current.label;
    if (!copy)
        return false;
    memcpy(action->copy, copy->name, sizeof action->copy);
    action->label = action->verb == RESTORE ? copy->label : action->label;
    return action->verb != RESTORE || is_sound(copy);
}

static void meddle(struct survey *state, int slot)
{
    static const long errors[] = {0, -DAY, DAY, -1, 400L * DAY};
    const int choice = roll(12);
    if (choice >= 8) {
        machine.clock_error = errors[roll(sizeof errors / sizeof *errors)];
        TELL("the clock is off by %ld\n", machine.clock_error);
    } else if (choice < 2 && is_sound(&state->slots[slot].current)) {
        const struct held *const backup = survey_find_copy(&state->slots[slot], SVL_COPY_PREVIOUS);
        last_resort[slot] = backup ? backup->label.save : 0;
        (choice ? lose_save : damage_save)(slot_names[slot]);
        disconnect();
        TELL("%s is %s\n", slot_names[slot], choice ? "lost" : "damaged");
        survey_take(state);
    }
}

/* Leaves the store as one of the tries left it: usually the one that was not cut off. */
static int try_every_step(const struct action *action, struct survey *state)
{
    static struct survey cut_off;
    static struct survey repeated;
    const enum mishap mishap = roll(MISHAP_COUNT);
    const size_t told = strlen(story);
    int step = 0;
    files_remember();
    for (bool was_cut = true; was_cut; files_restore()) {
        story[told] = '\0';
        TELL(", %s at step %d", mishap == KILL ? "killed" : "full", ++step);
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
    int steps = 0;
    choose(_i % 4 == 3 ? SQLITE : FILES);
    dice = (uint64_t)_i;
    survey_take(&state);
    for (int number = 1; number <= ACTIONS; number++) {
        meddle(&state, action.slot);
        while (!make_action(&action, &state, number))
            continue;
        TELL("%s %s (%d, '%.20s') makes %d", verb_names[action.verb], slot_names[action.slot],
             action.source, action.copy, action.label.save);
        steps += try_every_step(&action, &state);
        if (is_by_game(&action) && state.slots[action.slot].current.label.save == number)
            latest_progress[action.slot] = number;
        if (state.slots[action.slot].current.label.save == last_resort[action.slot])
            last_resort[action.slot] = 0;
    }
    /* Fewer steps would mean that the mishaps never reached the file operations. */
    ck_assert_int_gt(steps, 5L * ACTIONS);
}
END_TEST

Suite *test_suite(void)
{
    const char *const seeds = getenv("MODEL_SEEDS");
    Suite *const suite = suite_create("model");
    TCase *const tests = play_case("model");
    tcase_add_loop_test(tests, every_action_keeps_the_rules_wherever_it_is_cut_off, 0,
                        seeds ? (int)strtol(seeds, NULL, 10) : USUAL_SEEDS);
    suite_add_tcase(suite, tests);
    return suite;
}
