item := union<persistable><open>:
    Coins:int
<<<<<<< HEAD # error: this file has a merge conflict # help: delete the markers
    Gem:int
=======
    Key:void
>>>>>>> hotfix
