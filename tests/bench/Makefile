# Builds the benchmark's programs. `run` calls it in a folder of the release build that has `source`,
# a link to this folder, since Make cannot cope with a space in the checkout's path.
VPATH = source/codecs source/workloads
SAVELORE = ../compiler/cli/savelore
CORE = ../runtime/libsavelore.a

CC = gcc
CXX = g++
CPPFLAGS = -DNDEBUG -MMD -I. -Isource/workloads -Isource/../../runtime -Isource/../../runtime/include
CFLAGS = -O2 -ffunction-sections -fdata-sections
CXXFLAGS = $(CFLAGS) -std=c++20
LDFLAGS = -Wl,--gc-sections

WORKLOADS = bench next previous
TILED = tiled next_tiled
EVENTS = events next_events previous_events
MIGRATED = migrated unmigrated plain
OURS = $(WORKLOADS) $(TILED) $(EVENTS) $(MIGRATED)
PEERS = workloads.pb.h workloads.pb-c.h workloads_generated.h workloads.capnp.h
CODECS = main native savelore savelore_cpp growth tiles unions migrations floor json protobuf \
	flatbuffers capnproto cereal native-malloc cereal-malloc
OBJECTS = $(addsuffix .o, $(OURS) $(CODECS) workloads workloads.pb workloads.pb-c workloads.capnp)

all: measure size-empty size-savelore size-protobuf-c

# Every codec is linked statically, so that none pays for calls into a shared library. Debian
# has no static simdjson, but a load makes only one call into it.
measure: $(OBJECTS) ../runtime/libsavelore-json.a $(CORE)
	$(CXX) $(LDFLAGS) $^ -Wl,-Bstatic -ljansson -lprotobuf -lprotobuf-c -lcapnp -lkj -Wl,-Bdynamic \
		-lsimdjson -o $@

size-empty:
	echo 'int main(void) { return 0; }' | $(CC) $(CFLAGS) $(LDFLAGS) -x c - -o $@
size-savelore: source/size/savelore.c bench.o $(CORE)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< bench.o $(CORE) -o $@
size-protobuf-c: source/size/protobuf-c.cpp workloads.pb-c.o
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $< workloads.pb-c.o -l:libprotobuf-c.a -o $@

$(OBJECTS): | $(OURS:=.c) $(PEERS)

# For .ci/run, since these need the peers' headers or other releases'.
TIDY = $(addsuffix .tidy, $(wildcard source/*/*.cpp source/compare/*.c))
tidy: $(TIDY)
$(TIDY): %.tidy: % | $(OURS:=.c) $(PEERS)
	clang-tidy --quiet --header-filter='source/(codecs|workloads)/' $< -- $(CPPFLAGS) \
		$(if $(filter %.c, $<), -D_GNU_SOURCE, $(CXXFLAGS))

$(WORKLOADS:=.c): source/workloads/workloads.verse
$(TILED:=.c): source/workloads/tiled.verse
$(EVENTS:=.c): source/workloads/events.verse
$(MIGRATED:=.c): source/workloads/migrated.verse
$(OURS:=.c): %.c: $(SAVELORE)
	source/workloads/release $* <$(filter %.verse, $^) >$*.verse
	$(SAVELORE) generate $*.verse --name $* --cpp --config source/workloads/savelore.yaml
	touch $@

%.pb.cc %.pb.h: %.proto
	protoc -I$(<D) --cpp_out=. $<
%.pb-c.c %.pb-c.h: %.proto
	protoc-c -I$(<D) --c_out=. $<
%_generated.h: %.fbs
	flatc --cpp --cpp-std c++17 $<
%.capnp.c++ %.capnp.h: %.capnp
	capnp compile --src-prefix=$(<D) -oc++ $<
%-malloc.o: %.cpp
	$(COMPILE.cc) -DWITH_MALLOC $< -o $@
%.o: %.c++
	$(COMPILE.cc) $< -o $@
# Cancels the built-in rule that would link workloads.capnp from its object.
%: %.o

.SECONDARY:
-include $(OBJECTS:.o=.d)
