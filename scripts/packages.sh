# shellcheck shell=bash
# The system packages that each job needs, and a way to get them on Debian and Ubuntu. Other scripts source this.

# shellcheck disable=SC2034
{
  to_build=(build-essential pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
  to_play=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2)
  to_test=(xvfb xdotool)
}

# Installs those of the named packages that are missing, and says so first. On other systems it does nothing.
need_packages() {
  command -v apt-get >/dev/null || return 0
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing these system packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_rust() {
  PATH=$PATH:$HOME/.cargo/bin
  command -v cargo >/dev/null && return
  if apt-cache show rustup >/dev/null 2>&1; then
    need_packages rustup
    echo "Installing Rust with rustup" >&2
    rustup default stable
  else
    echo "Rust 1.95 or later is needed: get it from https://rustup.rs and run this again." >&2
    return 1
  fi
}
