# A studio's script, which runs what version 1.1 added to the commands, in the current, empty folder.
# It prints exit codes and the output that is meant for scripts.
# shellcheck shell=sh
set -eu
export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
out=$PWD/out

try() {
    status=0
    savelore "$@" >"$out" || status=$?
    echo "savelore $* -> $status"
}

write_schema() {
    printf '%s\n' "hero := class<final><persistable>{Gold:int = 0$1}" \
        'var Heroes:weak_map(player, hero) = map{}' >schemas/save.verse
}

commit() {
    git add -A && git -c user.name=studio -c user.email=studio@example.com commit -qm "$1"
}

mkdir -p game/schemas && cd game && git init -q -b main
write_schema ''
try init
echo "exclude: ['*.old.verse']" >>savelore.yaml
echo 'not Verse := class<persistable' >schemas/save.old.verse
commit shipped
try publish 1.0 git:HEAD
commit 1.0
git checkout -q -b hotfix
write_schema ', Keys:int = 0'
try publish 1.0.1
commit 1.0.1
git checkout -q main
write_schema ', Keys:float = 0.0'
try publish 2.0
cp savelore.lock ../other.lock
try merge git:hotfix --into ../other.lock
try merge git:hotfix
try check --format json
jq --compact-output '[.findings[] | .rule]' "$out"
try withdraw 1.0.1 --reason 'it was pulled'
try check
try generate --cpp --out generated
ls generated

for gold in 1 2; do
    savelore save pack - --type hero -o "$gold.sav" <<-END
	{"Gold": $gold}
	END
done
try store put saves Ada Heroes 1.sav
try store put saves Ada Heroes 2.sav --replaces 2.sav
try store put saves Ada Heroes 2.sav --replaces 1.sav --schema 2.0
try store put saves Ada Heroes 1.sav --space beta
try store verify saves
try store verify saves Ada --space beta --schema 2.0
try store prune saves --older-than 30 --kind history --dry-run
try store prune saves Ada --older-than 0.5
try store delete saves Ada --all-spaces
try store list saves --space beta
cat "$out"
try lsp --stdio </dev/null
