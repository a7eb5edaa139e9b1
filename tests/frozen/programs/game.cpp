/* A game in C++, which includes every public header and links to the C libraries. */
#include <savelore/backend.h>
#include <savelore/files.h>
#include <savelore/format.h>
#include <savelore/json.h>
#include <savelore/memory.h>
#include <savelore/postgres.h>
#include <savelore/savelore.h>
#include <savelore/sqlite.h>
#include <savelore/store.h>

#include "save.h"
#include "show.h"

static void play(const svl_backend &backend)
{
    svl_store_options options{};
    options.backend = &backend;
    options.format = "json";
    options.formats[0] = svl_json_format();
    options.drivers[0] = svl_sqlite_driver();
    options.drivers[1] = svl_postgres_driver();
    options.on_event = [](void *, const svl_event *event) {
        if (event->kind == SVL_EVENT_SAVE)
            SHOW_TEXT(event->name);
    };
    svl_store *store = nullptr;
    svl_owner *owner = nullptr;
    MUST(svl_store_open(&store, &save_schema, &options, &error));
    MUST(svl_join(store, "Ada", &owner, &error));
    save_hero &hero = *save_Heroes_edit(owner);
    MUST(save_array_of_pet_push(&hero.Pets, nullptr, save_Heroes_arena(owner)));
    SHOW(hero.Pets.count);
    MUST(svl_save_async(owner, nullptr, nullptr, nullptr, &error));
    MUST(svl_store_wait(store));
    MUST(svl_store_close(store, &error));
}

int main()
{
    svl_backend backends[2];
    MUST(svl_memory_open(&backends[0], nullptr, &error));
    MUST(svl_files_open(&backends[1], "saves", nullptr, &error));
    for (const svl_backend &backend : backends) {
        play(backend);
        play(backend);
        backend.close(backend.self);
    }

    svl_arena arena{};
    svl_buffer record{};
    svl_reader *reader = nullptr;
    const save_cell cell{4, true};
    MUST(save_cell_serialize(&cell, &record, &error));
    MUST(svl_reader_open(&reader, record.data, record.size, &arena, &error));
    SHOW_TEXT(svl_reader_peek(reader).type_name);
    svl_buffer_free(&record);
    svl_arena_free(&arena);
    return 0;
}
