/* Each limit of the runtime, from both sides. */
#include <savelore/internal/tables.h>
#include <stdio.h>
#include <stdlib.h>

#include "kinds.h"
#include "support/fixture.h"

enum {
    /* Each instance adds two to the depth: the class, and the container of the next. */
    DEEPEST = SVL_MAX_DEPTH / 2,
    RECORD_BYTES = 131072,
    MEBIBYTE = 1 << 20,
};

static const size_t too_deep[] = {DEEPEST + 1, 100000};

/* Forges `count` instances inside one another, where `link` leads from one to the next. */
static void forge_nest(const char *layout, const char *link, size_t link_size, size_t end_size,
                       size_t count)
{
    svl_buffer payload = {0};
    add_repeated(&payload, link, link_size, count - 1);
    add_repeated(&payload, "", 1, end_size);
    forge_record(&bytes, layout, payload.data, payload.size);
    svl_buffer_free(&payload);
}

#define FORGE_BAGS(layout, count) forge_nest(layout, "\0\1\0\0\0", 5, 5, count)
#define BAG_LAYOUT "bag\nclass bag Inner:[]bag\n"

static kinds_bag wrap_bag(kinds_bag inner, size_t times)
{
    kinds_bag *const bags = svl_arena_allocate(&arena, times * sizeof *bags);
    for (size_t i = 0; i < times; i++) {
        bags[i] = inner;
        inner = (kinds_bag){.Inner = {.items = &bags[i], .count = 1}};
    }
    return inner;
}

static void expect_bag_too_deep(const kinds_bag *bag)
{
    kinds_bag copy;
    assert_status(kinds_bag_serialize(bag, &bytes, &error), SVL_TOO_DEEP);
    assert_contains(error.message, "depth");
    ck_assert(!kinds_bag_fits(bag));
    ck_assert_uint_eq(kinds_bag_size(bag), SIZE_MAX);
    if (kinds_bag_copy(&copy, bag, &arena) == SVL_OK)
        assert_status(kinds_bag_serialize(&copy, &bytes, &error), SVL_TOO_DEEP);
}

START_TEST(arrays_nest_to_the_depth_limit)
{
    kinds_bag bag;
    kinds_bag copy;
    FORGE_BAGS(BAG_LAYOUT, DEEPEST);
    assert_ok(LOAD(kinds_bag, &bag));
    assert_ok(kinds_bag_copy(&copy, &bag, &arena));
    PASS(kinds_bag, &copy, kinds_bag, &copy);
    ck_assert(kinds_bag_equal(&copy, &bag));
    for (size_t i = 0; i < 2; i++) {
        FORGE_BAGS(BAG_LAYOUT, too_deep[i]);
        assert_status(LOAD(kinds_bag, &copy), SVL_TOO_DEEP);
        ck_assert_mem_eq(error.path, "...", 3);
        copy = wrap_bag(bag, too_deep[i] - DEEPEST);
        expect_bag_too_deep(&copy);
        ck_assert(!kinds_bag_equal(&copy, &copy));
    }
}
END_TEST

START_TEST(maps_and_options_nest_to_the_depth_limit)
{
    static const char crates[] = "crate\nclass crate Inner:[int]crate\n";
    static const char chains[] = "chain\nclass chain Next:?chain\n";
    static const char entry[13] = {0, 1};
    kinds_crate crate;
    kinds_chain chain;
    for (size_t i = 0; i < 2; i++) {
        forge_nest(crates, entry, sizeof entry, 5, too_deep[i]);
        assert_status(LOAD(kinds_crate, &crate), SVL_TOO_DEEP);
        forge_nest(chains, "\0\1", 2, 2, too_deep[i]);
        assert_status(LOAD(kinds_chain, &chain), SVL_TOO_DEEP);
    }
    forge_nest(crates, entry, sizeof entry, 5, DEEPEST);
    assert_ok(LOAD(kinds_crate, &crate));
    assert_ok(kinds_crate_serialize(&crate, &bytes, &error));
    forge_nest(chains, "\0\1", 2, 2, DEEPEST);
    assert_ok(LOAD(kinds_chain, &chain));
    assert_ok(kinds_chain_serialize(&chain, &bytes, &error));

    kinds_map_of_int_to_crate_entry inner = {0, crate};
    crate = (kinds_crate){.Inner = {.items = &inner, .count = 1}};
    assert_status(kinds_crate_serialize(&crate, &bytes, &error), SVL_TOO_DEEP);
    kinds_chain loop = {.Next = &chain};
    assert_status(kinds_chain_serialize(&loop, &bytes, &error), SVL_TOO_DEEP);
    loop.Next = &loop;
    assert_status(kinds_chain_serialize(&loop, &bytes, &error), SVL_TOO_DEEP);
    assert_status(kinds_chain_copy(&chain, &loop, &arena), SVL_TOO_DEEP);
}
END_TEST

START_TEST(unknown_fields_nest_to_the_depth_limit)
{
    static const char layout[] = "bag\nclass bag Later:[]box\nclass box Inner:[]box\n";
    kinds_bag bag;
    for (size_t i = 0; i < 2; i++) {
        FORGE_BAGS(layout, too_deep[i]);
        assert_status(LOAD(kinds_bag, &bag), SVL_TOO_DEEP);
    }
    FORGE_BAGS(layout, DEEPEST);
    assert_ok(LOAD(kinds_bag, &bag));
    PASS(kinds_bag, &bag, kinds_bag, &bag);
    bag = wrap_bag(bag, 1);
    expect_bag_too_deep(&bag);

    FORGE("bag\nclass bag Later:loop\nstruct loop Self:loop\n", "\0");
    assert_status(LOAD(kinds_bag, &bag), SVL_TOO_DEEP);
}
END_TEST

START_TEST(a_default_cannot_pass_the_depth_limit)
{
    kinds_nest nest;
    forge_nest("nest\nclass nest Next:?nest\n", "\0\1", 2, 2, DEEPEST - 1);
    assert_ok(LOAD(kinds_nest, &nest));
    assert_ok(kinds_nest_serialize(&nest, &bytes, &error));
    forge_nest("nest\nclass nest Next:?nest\n", "\0\1", 2, 2, DEEPEST);
    assert_status(LOAD(kinds_nest, &nest), SVL_TOO_DEEP);
}
END_TEST

START_TEST(huge_counts_in_a_small_file_take_no_memory)
{
    static const char layout[] = "marks\nclass marks Marks:[]tuple() Grid:[][][]int\n";
    kinds_marks marks;
    FORGE(layout, "\0\0\0\0\x80\0\0\0\0");
    assert_status(LOAD(kinds_marks, &marks), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Marks");
    FORGE(layout, "\0\0\0\0\0\2\0\0\0\xff\xff\xff\x7f\xff\xff\xff\x7f");
    assert_status(LOAD(kinds_marks, &marks), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Grid[0]");
    FORGE("marks\nclass marks Later:[][]tuple()\n", "\0\1\0\0\0\0\0\0\x80");
    assert_status(LOAD(kinds_marks, &marks), SVL_DAMAGED);
    ck_assert_uint_lt(meter.peak, 16384);
}
END_TEST

/* An instance that holds one array of `count` items, each a zero byte. */
static void forge_zeros(const char *layout, size_t count, size_t after)
{
    svl_buffer payload = {0};
    add_number(&payload, 0, 1);
    add_number(&payload, count, 4);
    add_repeated(&payload, "", 1, count + after);
    forge_record(&bytes, layout, payload.data, payload.size);
    svl_buffer_free(&payload);
}

#define BLANK_PAGES "book\nclass book Pages:[]page\nclass page\n"

START_TEST(defaults_are_filled_into_as_many_instances_as_a_release_could_save)
{
    kinds_book book;
    const size_t most = RECORD_BYTES - 5;
    forge_zeros(BLANK_PAGES, most, 0);
    assert_ok(LOAD(kinds_book, &book));
    ck_assert_uint_eq(book.Pages.items[most - 1].Text.size, 4096);
    ck_assert_uint_lt(meter.peak, most * 4096 / 10 * 11);
}
END_TEST

START_TEST(more_instances_than_that_are_refused_within_the_base_budget)
{
    kinds_book book;
    forge_zeros(BLANK_PAGES, 150000, 0);
    assert_status(LOAD(kinds_book, &book), SVL_TOO_LARGE);
    assert_contains(error.message, "memory");
    ck_assert_uint_lt(meter.peak, (size_t)72 * MEBIBYTE);
    ck_assert_uint_eq(svl_arena_size(&arena), 0);
}
END_TEST

START_TEST(a_lowered_limit_still_leaves_room_for_growth)
{
    svl_descriptor lowered = kinds_book_descriptor;
    kinds_book book;
    lowered.limit = 100;
    forge_zeros(BLANK_PAGES, 78000, 0);
    assert_ok(svl_record_load(&lowered, &book, bytes.data, bytes.size, &arena, &error));
    ck_assert_int_eq(error.status, SVL_OK);
    forge_zeros(BLANK_PAGES, 84000, 0);
    assert_status(svl_record_load(&lowered, &book, bytes.data, bytes.size, &arena, &error),
                  SVL_TOO_LARGE);
}
END_TEST

START_TEST(damage_past_the_base_budget_is_named_as_damage)
{
    kinds_book book;
    forge_zeros(BLANK_PAGES, 30000, 0);
    bytes.data[bytes.size - 5] = 9;
    mend_checksum(bytes.data, bytes.size);
    assert_status(LOAD(kinds_book, &book), SVL_DAMAGED);
    ck_assert_str_eq(error.path, "Pages[29999]");
}
END_TEST

START_TEST(what_options_point_to_has_the_same_budget)
{
    svl_buffer payload = {0};
    kinds_shelf shelf;
    add_number(&payload, 0, 1);
    add_number(&payload, 1000000, 4);
    add_repeated(&payload, "\1\1", 2, 1000000);
    forge_record(&bytes, "shelf\nclass shelf Spares:[]?shelf\nclass shelf\n", payload.data,
                 payload.size);
    svl_buffer_free(&payload);
    assert_status(LOAD(kinds_shelf, &shelf), SVL_TOO_LARGE);
    ck_assert_uint_lt(meter.peak, (size_t)136 * MEBIBYTE);
}
END_TEST

#define SPARSE_LINES                                                                          \
    "struct cell X:int Y:int\n"                                                               \
    "struct row Cells:tuple(cell,cell,cell,cell,cell,cell,cell,cell)\n"                       \
    "class sparse Rows:[]?tuple(string,int,int,int,int,int,int,int,int,int,int,int,int,int) " \
    "Big:tuple(row,row,row,row,row)"

START_TEST(saving_and_loading_share_the_memory_budget)
{
    /* Each row costs 128 bytes and adds 32 to the budget. The rest of the payload is 645 bytes. */
    const size_t most = ((size_t)64 * MEBIBYTE + (size_t)32 * 645) / (128 - 32);
    kinds_sparse value;
    kinds_sparse loaded;
    assert_ok(kinds_sparse_init(&value, &arena));
    value.Rows.items = calloc(most + 1, sizeof *value.Rows.items);
    value.Rows.count = most;
    assert_ok(svl_record_save(&kinds_sparse_descriptor, &value, MEBIBYTE, &bytes, &error));
    assert_ok(LOAD(kinds_sparse, &loaded));
    ck_assert_uint_eq(loaded.Rows.count, most);

    value.Rows.count++;
    assert_status(svl_record_save(&kinds_sparse_descriptor, &value, MEBIBYTE, &bytes, &error),
                  SVL_TOO_LARGE);
    forge_zeros("sparse\n" SPARSE_LINES "\n", most + 1, 640);
    assert_status(LOAD(kinds_sparse, &loaded), SVL_TOO_LARGE);
    /* Retiring a field makes it an unknown one, so those must cost nothing more. */
    forge_zeros("sparse\n" SPARSE_LINES " A:char B:char C:char\n", most + 1, 643);
    assert_ok(LOAD(kinds_sparse, &loaded));
    assert_ok(svl_record_save(&kinds_sparse_descriptor, &loaded, MEBIBYTE, &bytes, &error));
    free(value.Rows.items);
}
END_TEST

START_TEST(fits_agrees_with_serialize_at_the_size_limit)
{
    static char text[RECORD_BYTES];
    kinds_note note;
    assert_ok(kinds_note_init(&note, &arena));
    note.Body.Text = (svl_string){text, RECORD_BYTES - kinds_note_size(&note)};
    ck_assert_uint_eq(kinds_note_size(&note), RECORD_BYTES);
    ck_assert(kinds_note_fits(&note));
    assert_ok(kinds_note_serialize(&note, &bytes, &error));

    note.Title = svl_string_view("!");
    ck_assert(!kinds_note_fits(&note));
    for (int is_fresh = 0; is_fresh <= 1; is_fresh++) {
        assert_status(kinds_note_serialize(&note, &bytes, &error), SVL_TOO_LARGE);
        ck_assert_uint_eq(bytes.size, 0);
        ck_assert_str_eq(error.path, "Body.Text");
        ck_assert_str_eq(error.message, "the value has 131073 bytes, over the limit of 131072 "
                                        "(limits.record_bytes); its largest field is Body.Text, "
                                        "with 131063");
        svl_buffer_free(&bytes);
    }
}
END_TEST

START_TEST(an_old_save_that_defaults_push_over_the_limit_still_loads)
{
    kinds_book book;
    forge_zeros("book\nclass book Pages:[]page\nclass page\n", 40, 0);
    assert_ok(LOAD(kinds_book, &book));
    ck_assert(book.Pages.count == 40 && !kinds_book_fits(&book));
}
END_TEST

START_TEST(unknown_fields_do_not_count_against_the_size_limit)
{
    kinds_note note;
    forge_zeros("note\nclass note Later:string\n", (size_t)2 * RECORD_BYTES, 0);
    assert_ok(LOAD(kinds_note, &note));
    svl_buffer_free(&bytes);
    ck_assert_uint_eq(kinds_note_size(&note), 13);
    assert_ok(kinds_note_serialize(&note, &bytes, &error));
    ck_assert_uint_gt(bytes.size, (size_t)2 * RECORD_BYTES);
}
END_TEST

START_TEST(a_record_past_a_gibibyte_is_refused_unread)
{
    kinds_note note;
    FORGE("note\nclass note\n", "\0");
    assert_status(
        kinds_note_deserialize(&note, bytes.data, (size_t)SVL_MAX_RECORD_BYTES + 1, &arena, &error),
        SVL_TOO_LARGE);
    assert_ok(LOAD(kinds_note, &note));
    note.Title.size = SVL_MAX_RECORD_BYTES;
    assert_status(svl_record_save(&kinds_note_descriptor, &note, SIZE_MAX, &bytes, &error),
                  SVL_TOO_LARGE);
    assert_contains(error.message, "1 GiB");
}
END_TEST

START_TEST(a_layout_may_take_eight_mebibytes)
{
    char *const layout = calloc(1, SVL_MAX_LAYOUT_BYTES + 2);
    kinds_note note;
    for (size_t over = 0; over <= 1; over++) {
        memset(layout, 'e', SVL_MAX_LAYOUT_BYTES + over);
        layout[sprintf(layout, "note\nclass note\nenum ")] = 'e';
        layout[SVL_MAX_LAYOUT_BYTES + over - 1] = '\n';
        FORGE(layout, "\0");
        assert_status(LOAD(kinds_note, &note), over ? SVL_TOO_LARGE : SVL_OK);
    }
    free(layout);
}
END_TEST

/* Each shape takes one byte of payload and a short line, and lacks every field. */
START_TEST(many_shapes_take_memory_in_proportion_to_the_layout)
{
    enum {
        WALLS = 32,
        SHAPES = 256
    };
    static const char primes[WALLS + 1] = "''''''''''''''''''''''''''''''''";
    svl_buffer layout = {0};
    svl_buffer payload = {0};
    char line[80] = "hall\nclass hall Walls:[]wall\n";
    add_repeated(&layout, line, strlen(line), 1);
    add_number(&payload, 0, 1);
    add_number(&payload, WALLS, 4);
    for (int wall = 0; wall < WALLS; wall++) {
        snprintf(line, sizeof line, "class wall Panels:[]panel%.*s\n", wall, primes);
        add_repeated(&layout, line, strlen(line), 1);
        snprintf(line, sizeof line, "class panel%.*s\n", wall, primes);
        add_repeated(&layout, line, strlen(line), SHAPES);
        add_number(&payload, (uint64_t)wall, 1);
        add_number(&payload, SHAPES, 4);
        for (uint64_t shape = 0; shape < SHAPES; shape++)
            add_number(&payload, shape, 1);
    }
    add_number(&layout, 0, 1);
    forge_record(&bytes, (const char *)layout.data, payload.data, payload.size);
    svl_buffer_free(&layout);
    svl_buffer_free(&payload);
    kinds_hall hall;
    assert_ok(LOAD(kinds_hall, &hall));
    ck_assert_uint_eq(hall.Walls.items[WALLS - 1].Panels.count, SHAPES);
    ck_assert_uint_lt(meter.peak, (size_t)10 * MEBIBYTE);
}
END_TEST

START_TEST(a_class_may_have_256_shapes)
{
    kinds_bag bag;
    kinds_bag loaded;
    assert_ok(kinds_bag_init(&bag, &arena));
    for (int i = 1; i <= 256; i++) {
        char layout[64];
        if (i == 256) {
            PASS(kinds_bag, &bag, kinds_bag, &loaded);
            ck_assert(kinds_bag_equal(&loaded, &bag));
        }
        snprintf(layout, sizeof layout, "bag\nclass bag Field%d:char\n", i);
        FORGE(layout, "\0x");
        assert_ok(LOAD(kinds_bag, &loaded));
        assert_ok(kinds_array_of_bag_push(&bag.Inner, &loaded, &arena));
    }
    assert_status(kinds_bag_serialize(&bag, &bytes, &error), SVL_TOO_LARGE);
    assert_contains(error.message, "sets of unknown fields");
}
END_TEST

Suite *test_suite(void)
{
    return suite_of("limits",
                    (const TTest *[]){
                        arrays_nest_to_the_depth_limit,
                        maps_and_options_nest_to_the_depth_limit,
                        unknown_fields_nest_to_the_depth_limit,
                        a_default_cannot_pass_the_depth_limit,
                        huge_counts_in_a_small_file_take_no_memory,
                        defaults_are_filled_into_as_many_instances_as_a_release_could_save,
                        more_instances_than_that_are_refused_within_the_base_budget,
                        a_lowered_limit_still_leaves_room_for_growth,
                        damage_past_the_base_budget_is_named_as_damage,
                        what_options_point_to_has_the_same_budget,
                        saving_and_loading_share_the_memory_budget,
                        fits_agrees_with_serialize_at_the_size_limit,
                        an_old_save_that_defaults_push_over_the_limit_still_loads,
                        unknown_fields_do_not_count_against_the_size_limit,
                        a_record_past_a_gibibyte_is_refused_unread,
                        a_layout_may_take_eight_mebibytes,
                        a_class_may_have_256_shapes,
                        many_shapes_take_memory_in_proportion_to_the_layout,
                        NULL,
                    });
}
