/* Seven everyday mistakes, each made with the real commands and real builds. Each has to end with
 * right data, a failed build or a warning, and each is then done right. */
#include "support/sandbox.h"
#include "support/suite.h"

#define USING "using { /Savelore }\n"
#define CLASS(name, fields) name " := class<final><persistable>{" fields "}\n"
#define HERO(fields) USING CLASS("hero", fields) "var Hero:weak_map(player, hero) = map{}\n"
#define STEP(name, body)                                                            \
    "svl_status " name "(save_hero *hero, const svl_migration *migration)\n{ " body \
    " return SVL_OK; }\n"
#define SAY(number) "printf(\"%d \", (int)(" number "));"

/* A release defines PLAY, and may define HOOKS and OPTIONS. */
static const char game[] =
    "#define SVL_API_LEVEL 2\n"
    "#include <savelore/store.h>\n"
    "#include <stdio.h>\n"
    "#include \"save.h\"\n"
    "#include \"release.h\"\n"
    "#ifndef HOOKS\n#define HOOKS 0\n#endif\n"
    "#ifndef OPTIONS\n#define OPTIONS\n#endif\n"
    "static void hear(void *user, const svl_event *event)\n"
    "{ if (event->kind == SVL_EVENT_BEHIND) printf(\"behind \"); }\n"
    "int main(void)\n"
    "{\n"
    "    const save_migrations hooks = {HOOKS};\n"
    "    const svl_store_options options = {.migrations = &hooks, .on_event = hear, OPTIONS};\n"
    "    svl_store *store;\n"
    "    svl_owner *owner;\n"
    "    svl_error error;\n"
    "    if (svl_store_open(&store, &save_schema, &options, &error) != SVL_OK)\n"
    "        return 1;\n"
    "    if (svl_join(store, \"Ada\", &owner, &error) != SVL_OK) {\n"
    "        printf(\"%s\", svl_status_text(error.status));\n"
    "    } else {\n"
    "        save_hero *const hero = save_Hero_edit(owner);\n"
    "        svl_arena *const arena = save_Hero_arena(owner);\n"
    "        PLAY\n"
    "    }\n"
    "    return svl_store_close(store, &error);\n"
    "}\n";

static void start_project(void)
{
    sandbox_enter();
    write_file("game.c", game);
    write_file("schemas/game.verse", "");
    run_expecting(0, "savelore init");
}

/* Returns what `check` prints for the schema. */
static const char *check(int status, const char *schema)
{
    write_file("schemas/game.verse", schema);
    return run_expecting(status, "savelore check 2>&1").out;
}

static struct outcome build(const char *name, const char *code)
{
    write_file("release.h", code);
    return run("savelore generate && " COMPILE "game.c save.c "
               "\"$BUILD_ROOT/runtime/libsavelore-store.a\"" CORE_LIBRARY "-pthread -o %s",
               name);
}

/* Ships a schema that draws no warning. */
static void ship(const char *name, const char *schema, const char *code)
{
    assert_lacks(check(0, schema), "warning");
    const struct outcome built = build(name, code);
    ck_assert_msg(built.status == 0, "%s", built.err);
    run_expecting(0, "savelore publish %s", name);
}

static const char *play(const char *command)
{
    return run_expecting(0, "%s", command).out;
}

START_TEST(raising_the_version_and_forgetting_the_hook)
{
    ship("v1", HERO("Version:int = 0, Gold:int = 0"),
         "#define PLAY hero->Gold += 5;" SAY("hero->Gold"));
    assert_contains(check(0, HERO("Version:int = 1, Gold:int = 0")), "[version-without-step]");
    ck_assert_int_eq(build("careless", "#define PLAY").status, 0);
    ck_assert_str_eq(play("./v1 && ./careless"), "5 behind ");

    check(0, HERO("@step(1, ToCents) Version:int = 1, Gold:int = 0"));
    assert_contains(build("unlinked", "#define PLAY").err, "save_hero_ToCents");
    ship("v2",
         HERO("Version:int = 0, @from(Gold * 100) Cents:int = 0, "
              "@legacy(Quotient[Cents, 100]) Gold:int = 0"),
         "#define PLAY hero->Cents += 150;" SAY("hero->Cents"));
    ck_assert_str_eq(play("./v2 && ./v2 && ./v1 && ./v2"), "650 800 13 1450 ");
}
END_TEST

START_TEST(having_a_hook_and_forgetting_the_new_step)
{
    ship("v1", HERO("Version:int = 1, Skills:int = 3"), "#define PLAY");
    assert_contains(check(0, HERO("Version:int = 2, Skills:int = 3")), "[version-without-step]");
    check(0, HERO("@step(2, Refund) Version:int = 2, Skills:int = 3"));
    assert_contains(build("unlinked", "#define PLAY").err, "save_hero_Refund");
    ship("v2", HERO("@step(2, Refund) Version:int = 2, Skills:int = 3"),
         STEP("save_hero_Refund", "hero->Skills = 0;") "#define PLAY " SAY("hero->Skills"));
    ck_assert_str_eq(play("./v1 && ./v2"), "0 ");
    assert_contains(check(2, HERO("@step(2, Refund) Version:int = 3, Skills:int = 3")),
                    "version 3 has no step");
}
END_TEST

#define CENTS "@from(Gold * 100) Cents:int = 0, @legacy(Quotient[Cents, 100]) Gold:int = 5"
#define HEALTH "Health:float = 0.0, @moved(Health) HP:int = 900"

START_TEST(two_branches_taking_one_version)
{
    ship("v1", HERO("Version:int = 1, Gold:int = 5, HP:int = 900"), "#define PLAY");
    run_expecting(0, "./v1 && cp savelore.lock fork.lock");
    check(0, HERO("@step(2, ToCents) Version:int = 2, Gold:int = 5, HP:int = 900"));
    run_expecting(0, "savelore publish stepped");
    assert_contains(
        check(1, HERO("@step(2, ToHealth) Version:int = 2, Gold:int = 5, HP:int = 900")),
        "[step-changed]");

    run_expecting(0, "cp fork.lock savelore.lock");
    ship("a", HERO("Version:int = 1, " CENTS ", HP:int = 900"),
         "#define PLAY " SAY("hero->Cents += 50") SAY("hero->HP -= 10"));
    run_expecting(0, "mv savelore.lock a.lock && cp fork.lock savelore.lock");
    ship("b", HERO("Version:int = 1, Gold:int = 5, " HEALTH),
         "#define PLAY " SAY("hero->Gold") SAY("hero->Health -= 100"));
    ship("merged", HERO("Version:int = 1, " CENTS ", " HEALTH),
         "#define PLAY " SAY("hero->Cents") SAY("hero->Health"));
    run_expecting(0, "savelore check --against a.lock");
    ck_assert_str_eq(play("./a && ./b && ./a && ./merged"), "550 890 5 790 600 780 600 780 ");
}
END_TEST

START_TEST(replacing_a_field_and_rolling_back)
{
    ship("v1", HERO("Coins:int = 0"), "#define PLAY " SAY("hero->Coins += 10"));
    assert_contains(check(0, HERO("@from(Coins * 100) Money:int = 0, @legacy Coins:int = 0")),
                    "[migration-one-way]");
    run_expecting(0, "cp savelore.yaml kept && echo 'retired: {hero.Coins: gone}' >>savelore.yaml");
    assert_contains(check(0, HERO("@step(1, Convert) Version:int = 1, Money:int = 0")),
                    "[migration-one-way]");
    run_expecting(0, "mv kept savelore.yaml");
    ship("v2",
         HERO("@from(Coins * 100) Money:int = 0, @legacy(Quotient[Money, 100]) Coins:int = 0"),
         "#define PLAY " SAY("hero->Money += 500"));
    ck_assert_str_eq(play("./v1 && ./v2 && ./v1 && ./v2"), "10 1500 25 3000 ");
}
END_TEST

#define ITEMS(fields) CLASS("item", fields) HERO("Items:[]item = array{item{}}")
#define REFILL                                                        \
    "#define PLAY const int64_t price = hero->Items.items[0].Price; " \
    "save_array_of_item_clear(&hero->Items); "                        \
    "save_array_of_item_push(&hero->Items, NULL, arena); " SAY(       \
        "hero->Items.items[0].Price = price") "\n"

START_TEST(refilling_an_array_on_each_save)
{
    ship("v1", ITEMS("Price:int = 5"), REFILL);
    ck_assert_int_eq(build("refusing", REFILL "#define OPTIONS .refuse_ahead = true").status, 0);
    ck_assert_int_eq(
        build("reporting",
              REFILL "static svl_status tell(void *user, svl_owner *owner, svl_error *error)\n"
                     "{ printf(\"dropping \"); return SVL_OK; }\n"
                     "#define OPTIONS .before_dropping = tell")
            .status,
        0);
    assert_contains(check(0, ITEMS("Version:int = 1, Price:int = 5")), "[version-without-step]");
    ck_assert_int_eq(build("hooked",
                           "static svl_status hook(save_item *item, const svl_migration *m)\n"
                           "{ item->Price *= 100; return SVL_OK; }\n"
                           "#define HOOKS .item = hook\n#define PLAY")
                         .status,
                     0);
    ck_assert_str_eq(play("./v1 && ./hooked && ./refusing"), "5 from a newer version");
    ck_assert_str_eq(play("./reporting && rm -r saves"), "500 dropping ");

    ship("v2",
         ITEMS("@from(Price * 100) Cents:int = 500, @legacy(Quotient[Cents, 100]) Price:int = 5"),
         "#define PLAY " SAY("hero->Items.items[0].Cents"));
    ck_assert_str_eq(play("./v1 && ./v2 && ./v1 && ./v2 && ./refusing"), "5 500 5 500 5 ");
}
END_TEST

START_TEST(moving_a_pet_that_has_a_migration_of_its_own)
{
    ship("v1",
         CLASS("pet", "Version:int = 0, Age:int = 2") HERO("Version:int = 0, Pet:pet = pet{}"),
         "#define PLAY");
    run_expecting(0, "./v1 && echo 'retired: {hero.Pet: moved}' >>savelore.yaml");
    check(0, CLASS("pet", "Version:int = 1, Age:int = 2")
                 HERO("Version:int = 1, Pets:[]pet = array{}"));
    const struct outcome built = build(
        "v2",
        "static svl_status age(save_pet *pet, const svl_migration *m) { pet->Age *= 12; return "
        "SVL_OK; }\n" STEP(
            "gather",
            "save_pet pet; svl_retired_read(migration, \"Pet\", &save_pet_descriptor, &pet); "
            "save_array_of_pet_push(&hero->Pets, &pet, migration->arena);") "#define HOOKS .pet = "
                                                                            "age, .hero = gather\n"
                                                                            "#define PLAY " SAY(
                                                                                "hero->Pets.items["
                                                                                "0].Age++"));
    ck_assert_msg(built.status == 0, "%s", built.err);
    ck_assert_str_eq(play("./v2 && ./v2"), "24 25 ");
}
END_TEST

START_TEST(retiring_a_field_and_adding_its_successor)
{
    ship("v1", HERO("HP:int = 100"), "#define PLAY hero->HP = 42;");
    run_expecting(0, "cp savelore.yaml kept && echo 'retired: {hero.HP: gone}' >>savelore.yaml");
    const char *const said = check(0, HERO("Health:float = 100.0"));
    assert_contains(said, "[replaced-without-migration]");
    assert_contains(said, "`@moved(Health) HP:int = 100`");
    run_expecting(0, "mv kept savelore.yaml");
    ship("v2", HERO("Health:float = 100.0, @moved(Health) HP:int = 100"),
         "#define PLAY " SAY("hero->Health"));
    ck_assert_str_eq(play("./v1 && ./v2"), "42 ");
    assert_contains(build("peeking", "#define PLAY hero->HP = 1;").err, "no member named");
}
END_TEST

Suite *test_suite(void)
{
    Suite *const suite = suite_create("mistakes");
    TCase *const tests = tcase_create("mistakes");
    tcase_add_checked_fixture(tests, start_project, sandbox_leave);
    tcase_add_test(tests, raising_the_version_and_forgetting_the_hook);
    tcase_add_test(tests, having_a_hook_and_forgetting_the_new_step);
    tcase_add_test(tests, two_branches_taking_one_version);
    tcase_add_test(tests, replacing_a_field_and_rolling_back);
    tcase_add_test(tests, refilling_an_array_on_each_save);
    tcase_add_test(tests, moving_a_pet_that_has_a_migration_of_its_own);
    tcase_add_test(tests, retiring_a_field_and_adding_its_successor);
    suite_add_tcase(suite, tests);
    return suite;
}
