purse<public> := class<final><persistable>{Coins:int = 0, Gems:int = 1}
