# A union that gained a large variant and was then closed. It holds no pointer.
row := struct<persistable>{A:tuple(int, int, int, int), B:tuple(int, int, int, int)}
wall := struct<persistable>{A:tuple(row, row, row, row), B:tuple(row, row, row, row)}
item := union<persistable>{Empty:void, Coins:int, Wall:wall}

hero := class<final><persistable>:
    Bag:[]item = array{}
    Maze:fork0 = fork0.Stop()

# There are 4 to the power of 20 ways through these, which the memory budget must not walk.
fork0 := union<persistable>{Stop:void, Go:fork1}
fork1 := union<persistable>{N:fork2, E:fork2, S:fork2, W:fork2}
fork2 := union<persistable>{N:fork3, E:fork3, S:fork3, W:fork3}
fork3 := union<persistable>{N:fork4, E:fork4, S:fork4, W:fork4}
fork4 := union<persistable>{N:fork5, E:fork5, S:fork5, W:fork5}
fork5 := union<persistable>{N:fork6, E:fork6, S:fork6, W:fork6}
fork6 := union<persistable>{N:fork7, E:fork7, S:fork7, W:fork7}
fork7 := union<persistable>{N:fork8, E:fork8, S:fork8, W:fork8}
fork8 := union<persistable>{N:fork9, E:fork9, S:fork9, W:fork9}
fork9 := union<persistable>{N:fork10, E:fork10, S:fork10, W:fork10}
fork10 := union<persistable>{N:fork11, E:fork11, S:fork11, W:fork11}
fork11 := union<persistable>{N:fork12, E:fork12, S:fork12, W:fork12}
fork12 := union<persistable>{N:fork13, E:fork13, S:fork13, W:fork13}
fork13 := union<persistable>{N:fork14, E:fork14, S:fork14, W:fork14}
fork14 := union<persistable>{N:fork15, E:fork15, S:fork15, W:fork15}
fork15 := union<persistable>{N:fork16, E:fork16, S:fork16, W:fork16}
fork16 := union<persistable>{N:fork17, E:fork17, S:fork17, W:fork17}
fork17 := union<persistable>{N:fork18, E:fork18, S:fork18, W:fork18}
fork18 := union<persistable>{N:fork19, E:fork19, S:fork19, W:fork19}
fork19 := union<persistable>{N:fork20, E:fork20, S:fork20, W:fork20}
fork20 := union<persistable>{N:fork21, E:fork21, S:fork21, W:fork21}
fork21 := union<persistable>{Sign:string}
