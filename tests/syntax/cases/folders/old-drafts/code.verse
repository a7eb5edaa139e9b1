Helper():void = {}
