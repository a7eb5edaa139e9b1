/* Saves a pet as an outline, and loads that, then one written by hand, then one with a slip. */
#include <stdio.h>
#include <string.h>

#include "outline.h"
#include "save.h"

static bool load(const void *text, size_t size, svl_arena *arena)
{
    save_pet pet;
    svl_error error;
    if (svl_format_deserialize(&outline_format, &save_pet_descriptor, &pet, text, size, arena,
                               &error) != SVL_OK) {
        printf("refused at %s: %s\n", error.path, error.message);
        return false;
    }
    printf("loaded %s, who weighs %g\n", pet.Name.data, pet.Weight);
    return true;
}

int main(void)
{
    static const char by_hand[] = "%outline\n{\nWeight=30\n}\n";
    static const char with_slip[] = "%outline\n{\nWieght=30\n}\n";
    svl_arena arena = {0};
    svl_buffer text = {0};
    save_pet pet;
    bool works =
        save_pet_init(&pet, &arena) == SVL_OK &&
        svl_string_set(&pet.Name, "Old Moss", &arena) == SVL_OK &&
        svl_format_serialize(&outline_format, &save_pet_descriptor, &pet, &text, NULL) == SVL_OK;
    works = works && fwrite(text.data, 1, text.size, stdout) == text.size &&
            load(text.data, text.size, &arena) && load(by_hand, strlen(by_hand), &arena) &&
            !load(with_slip, strlen(with_slip), &arena);
    svl_buffer_free(&text);
    svl_arena_free(&arena);
    return !works;
}
