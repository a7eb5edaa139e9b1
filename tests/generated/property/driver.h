/* What the visitors of a history's releases share with the program that drives them.
 *
 * A visitor goes over a value through its generated structs and helpers. While `is_filling`, it
 * sets each place to what the key draws; either way it then checks the place. A field that
 * `writer`, the release that filled the value, did not have must hold its default. `fuel` bounds
 * recursion. */
#ifndef PROPERTY_DRIVER_H
#define PROPERTY_DRIVER_H

#include <savelore/savelore.h>

#include "draws.h"

struct release {
    const svl_descriptor *descriptor;
    void (*visit)(void *root, uint64_t key, int writer, int fuel);
};

extern const struct release release0, release1, release2, release3;

/* One release also has its C++ types. Each check ends the program unless C++ saves the bytes that C
 * saved, and loads those as the value that it has. */
struct cpp_release {
    int number;
    void (*fill)(uint64_t key, int fuel, const svl_buffer *from_c);
    void (*pass_through)(const svl_buffer *loaded, const svl_buffer *from_c);
    void (*check_defaults)(void);
};

extern const struct cpp_release in_cpp;

extern bool is_filling;
extern int defaults_entered; /* above 0 while the place is part of a default */
extern svl_arena arena;

void expect(bool holds, const char *file, int line);
#define EXPECT(condition) expect(condition, __FILE__, __LINE__)
#define FILL(call) EXPECT(!is_filling || (call) == SVL_OK)
#define VISIT(place, value) EXPECT((is_filling ? (place) = (value) : (place)) == (value))

void visit_float(double *place, uint64_t key);
void visit_float32(float *place, uint64_t key);
void visit_string(svl_string *place, uint64_t key);

#endif
