# The workloads for Cap'n Proto. Vectors are groups, which spares each a pointer.
@0xdb6836a6c5f732aa;
using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("capn");

enum Rarity { common @0; uncommon @1; rare @2; epic @3; legendary @4; }

struct Profile {
  id @0 :Int64; level @1 :Int64; experience @2 :Int64; gold @3 :Int64;
  wins @4 :Int64; losses @5 :Int64;
  health @6 :Float64; stamina @7 :Float64; hours @8 :Float64;
  hardcore @9 :Bool; subtitles @10 :Bool; rank @11 :Rarity;
  name @12 :Text; title @13 :Text; quests @14 :List(Text);
}

struct Item {
  id @0 :Int64; amount @1 :Int64; wear @2 :Float64; equipped @3 :Bool; rank @4 :Rarity;
  name @5 :Text;
}

struct Counter { key @0 :Text; value @1 :Int64; }

struct Prop {
  id @0 :Int64;
  position :group { x @1 :Float64; y @2 :Float64; z @3 :Float64; }
  rotation :group { x @4 :Float64; y @5 :Float64; z @6 :Float64; }
  scale :group { x @7 :Float64; y @8 :Float64; z @9 :Float64; }
}

struct Save {
  player @0 :Profile; items @1 :List(Item); counters @2 :List(Counter); props @3 :List(Prop);
  history @4 :List(Int64);
}

struct Entity {
  id @0 :Int64;
  position :group { x @1 :Float64; y @2 :Float64; z @3 :Float64; }
  velocity :group { x @4 :Float64; y @5 :Float64; z @6 :Float64; }
  health @7 :Float64; awake @8 :Bool; rank @9 :Rarity; hasTarget @10 :Bool; target @11 :Int64;
  name @12 :Text; tags @13 :List(Int64);
}

struct World { entities @0 :List(Entity); }
