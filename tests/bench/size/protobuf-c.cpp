/* The least that a game links to make, save and load workload M with protobuf-c. */
#include "workloads.pb-c.h"

int main()
{
    Proto__Save save;
    uint8_t buffer[1];
    proto__save__init(&save);
    if (proto__save__get_packed_size(&save) > sizeof buffer)
        return 1;
    Proto__Save *const loaded =
        proto__save__unpack(nullptr, proto__save__pack(&save, buffer), buffer);
    proto__save__free_unpacked(loaded, nullptr);
    return loaded == nullptr;
}
