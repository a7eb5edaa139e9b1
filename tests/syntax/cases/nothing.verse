# declares:
using { /Fortnite.com/Devices }
Greet():void = Print("unclosed, but nothing is after it"
