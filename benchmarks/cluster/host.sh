# The first process of a host, in namespaces of its own. The host lasts until its input closes.
# Usage: bash host.sh NAME DISK HOSTS_FILE SCRATCH SHARED [CODE...]
set -eu
name=$1 disk=$2 hosts_file=$3 scratch=$4 shared=$5
shift 5

echo "$name" > /proc/sys/kernel/hostname
mount --bind "$hosts_file" /etc/hosts
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /dev/shm

# The disk will be /tmp, so code that is installed under /tmp needs a place on it.
for code in "$@"; do
    place=$disk/${code#/tmp/}
    if [ -d "$code" ]; then mkdir -p "$place"; else install -D /dev/null "$place"; fi
    mount --bind -o ro "$code" "$place"
done
if [ -n "$shared" ]; then
    mkdir "$disk/shared"
    mount --bind "$shared" "$disk/shared"
fi
mount --rbind "$disk" /tmp
# The other hosts' disks are in here.
if [ -d "$scratch" ]; then mount -t tmpfs -o ro tmpfs "$scratch"; fi

# "bind" changes this namespace's view alone, and never the file system.
findmnt --list --noheadings --output TARGET | while read -r target; do
    case $target in
    /tmp | /tmp/* | /run | /run/* | /dev | /dev/* | /proc | /proc/* | /sys | /sys/*) ;;
    *) if mountpoint -q "$target"; then mount -o remount,bind,ro "$target"; fi ;;
    esac
done

echo ready
read -r _ || true
