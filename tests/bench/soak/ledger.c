/* The record of what was changed and acknowledged. */
#include "ledger.h"

#include <stdio.h>

#include "process.h"
#include "vaults.h"

struct ledger *ledger;

void ledger_open(void)
{
    ledger = share("SOAK_LEDGER", sizeof *ledger);
}

long ledger_issue(void)
{
    const long receipt = ++ledger->last_receipt;
    if (receipt >= MAX_RECEIPTS)
        fail("the ledger", "out of room");
    return receipt;
}

void ledger_play(svl_owner *owner, int player, long receipt)
{
    vaults_account *const bank = vaults_Bank_edit(owner);
    vaults_account *const purse = vaults_Purse_edit(owner);
    if (vaults_array_of_int_push(&bank->Receipts, receipt, vaults_Bank_arena(owner)) != SVL_OK)
        fail("a receipt", "out of memory");
    bank->Serial++, purse->Serial++;
    bank->Gold--, purse->Gold++;
    ledger->changes[receipt].player = player;
    ledger->changes[receipt].serial = bank->Serial;
}

void ledger_acknowledge(long receipt)
{
    if (receipt != NO_RECEIPT)
        ledger->changes[receipt].is_acknowledged = true;
}

void ledger_acknowledge_trade(long receipt)
{
    for (; !ledger->changes[receipt].is_trade_acknowledged;
         receipt = ledger->changes[receipt].next_in_trade) {
        ledger_acknowledge(receipt);
        ledger->changes[receipt].is_trade_acknowledged = true;
    }
}

const char *name_player(int player, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "player-%d", player);
    return name;
}
