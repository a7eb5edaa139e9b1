# With shared.verse, the release that wrote late.save, late.json and late-format-1.json. They hold
# the sample's world, with the NaNs that no literal can spell put in place of two of its own.

item := union<persistable><open>:
    Unused:logic
    Empty:void
    Gem:tuple(float32, bytes)
    Sword:sword
    Coins:int
    Gift:item
    Keys:int

ticket := union<persistable><open>:
    Row:int16
    Seat:int16
    Pass:void

Rock:tile = tile:
    Seed := 0x8102030405060708
    Height := -0x01020304
    Heat := 0.1
    Id := 0x8102
    Tilt := -0x0102
    Light := 0x81
    Slope := -2
    Mark := 'r'
    Shade := 3

Sand:tile = tile:
    Seed := 1
    Height := 2
    Heat := 3.0
    Id := 4
    Tilt := 5
    Light := 6
    Slope := 7
    Mark := 's'
    Shade := 8

sample := class<final><persistable>:
    World:world = world:
        Turn := 7
        Pets := array{pet{Name := "Moss", Holds := item.Keys(2)}, pet{Name := "Ash", Holds := item.Empty()}}
        Int8s := array{-128, 127, -2}
        Int16s := array{-32768, 32767, 0x0102}
        Int32s := array{-2147483648, 2147483647, 0x01020304}
        Uint8s := array{0, 255, 1}
        Uint16s := array{0, 65535, 0x0102}
        Uint32s := array{0, 4294967295, 0x01020304}
        Uint64s := array{0, 18446744073709551615, 0x0102030405060708}
        Float32s := array{-0.0, 1.0e-45, 3.4028235e38, -Inf, 0.1, NaN, NaN}
        Singles := (-3, -0x0203, -0x02030405, 0x82, 0x8203, 0x82030405, 0x8203040506070809)
        Heat := NaN
        Maybe := option{0x0304}
        Picture := bytes{0x89, 0, 0xFF, 0x0A}
        Level := 9
        Health := 0.75
        Tiles := array{Rock, Sand}
        Patches := array{patch{Tile := Sand, Area := 0x01020304, Wet := 0.5}, patch{Tile := Rock, Area := 9, Wet := -2.0}}
        Gaps := array{gap{Kind := 1, Id := 0x02030405, Tilt := -6}, gap{Kind := 7, Id := 8, Tilt := 0x090A}}
        Bag := array{item.Coins(-5), item.Gift(item.Sword(sword{Edge := 300})), item.Gem(2.5, bytes{1, 2}), item.Sword(sword{Edge := -300})}
        Tree := tree.Fork(tree.Twig(tree.Leaf(0x0506)), tree.Bare())
        Prices := map{ticket.Row(1) => 10, ticket.Seat(1) => 20, ticket.Row(2) => 30, ticket.Pass() => 0x04050607}
        Seen := map{0x0100 => (), 1 => ()}
        Blobs := map{bytes{} => 1.5, bytes{0xFF, 0} => -1.5}
