//! The command beside other programs. `cargo xtask interop` installs them and runs these tests.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;

/// Runs a script in an empty folder. Its first failing command fails the test.
fn script(body: &str) {
    const PRELUDE: &str = r#"
        PATH=$BUILT:$PATH
        exits() { local code=0; "${@:2}" || code=$?; test "$code" = "$1"; }
        seq 100000 > message
        echo 'open sesame' > passphrase
    "#;
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bash")
        .args(["-euxo", "pipefail", "-c", &format!("{PRELUDE}{body}")])
        .env("BUILT", Path::new(env!("CARGO_BIN_EXE_saltflat")).parent().unwrap())
        .env_remove("NO_COLOR")
        .current_dir(&folder)
        .output()
        .unwrap();
    print!("{}", String::from_utf8_lossy(&output.stdout));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs openssl"]
fn keys_and_signatures_pass_to_and_from_openssl() {
    script(
        r#"
        for type in x25519 ed25519; do
            rm -f ours theirs
            saltflat keygen --type $type --out ours
            openssl genpkey -algorithm $type -out theirs
            for key in ours theirs; do for format in pem der; do
                openssl pkey -in $key -outform $format -out secret
                saltflat convert --format $format --out - secret | cmp - secret
                openssl pkey -in $key -pubout -outform $format -out public
                saltflat pubkey --format $format $key | cmp - public
                saltflat convert --format $format public | cmp - public
            done; done
        done
        for key in ours theirs; do
            saltflat sign --key $key --out $key.sig message
            saltflat pubkey --out $key.pub $key
            openssl pkeyutl -verify -rawin -pubin -inkey $key.pub -sigfile $key.sig -in message
            openssl pkeyutl -sign -rawin -inkey $key -in message | base64 > signature
            saltflat verify --key $key.pub --signature signature message
        done
        exits 1 saltflat verify --key ours --signature signature message

        { openssl req -x509 -key ours -subj /CN=example.org; openssl pkey -in ours -text; } > bundle
        saltflat pubkey bundle | cmp - ours.pub
        for how in '-v2 aes256' '-v2 aes128 -v2prf hmacWithSHA1' '-v2 des3' '-scrypt -outform der' \
            '-v2 aes192 -v2prf hmacWithSHA'{224,384,512}; do
            openssl pkcs8 -topk8 $how -passout file:passphrase -in ours -out locked
            saltflat convert --passphrase-file passphrase --no-passphrase --out - locked | cmp - ours
            exits 2 saltflat pubkey --passphrase-file message locked
        done
        for name in RSA Ed448 X448; do
            openssl genpkey -algorithm $name -out other
            exits 2 saltflat inspect other 2> said
            grep "algorithm is $name," said
        done
        "#,
    );
}

#[test]
#[ignore = "needs ssh-keygen and openssl"]
fn keys_and_signatures_pass_to_and_from_ssh_keygen() {
    script(
        r#"
        saltflat keygen --format openssh --comment 'me at home' --out ours
        ssh-keygen -y -f ours > ours.pub
        ssh-keygen -q -t ed25519 -N '' -C 'you at work' -f theirs
        # An SSH signature is an envelope that ends with the plain Ed25519 signature of this.
        to_sign() { printf 'SSHSIG\0\0\0\4file\0\0\0\0\0\0\0\6sha512\0\0\0\100'; openssl sha512 -binary $1; }
        for key in ours theirs; do
            saltflat pubkey --format openssh $key | cmp - $key.pub
            saltflat inspect $key.pub > facts
            grep -F "$(ssh-keygen -l -f $key.pub | cut -d' ' -f2)" facts

            ssh-keygen -Y sign -n file -f $key < message | sed '1d;$d' | base64 -d > envelope
            tail -c 64 envelope > signature
            to_sign message | saltflat verify --key $key.pub --signature signature -

            to_sign facts | saltflat sign --key $key --force --out signature -
            {   echo '-----BEGIN SSH SIGNATURE-----'
                head -c -64 envelope | cat - signature | base64
                echo '-----END SSH SIGNATURE-----'
            } > armoured
            echo "signer $(cat $key.pub)" > allowed
            ssh-keygen -Y verify -n file -f allowed -I signer -s armoured < facts
        done

        for cipher in aes256-ctr aes128-cbc {aes256-gcm,chacha20-poly1305}@openssh.com; do
            cp -p ours locked
            ssh-keygen -q -p -a 2 -Z $cipher -N 'open sesame' -f locked
            exits 2 saltflat pubkey --passphrase-file message locked
            cp locked opened
            saltflat convert --passphrase-file passphrase --no-passphrase --format openssh \
                --force --out opened opened
            cmp opened ours
        done
        script -qec 'saltflat pubkey --format openssh --out typed locked' /dev/null < passphrase
        cmp typed ours.pub
        "#,
    );
}

#[test]
#[ignore = "needs openssl, ssh-keygen and script"]
fn openssl_and_ssh_keygen_open_our_encrypted_keys() {
    script(
        r#"
        for type in x25519 ed25519; do
            saltflat keygen --type $type --out $type
            for format in pem der; do
                saltflat convert --new-passphrase-file passphrase --format $format --out $type.$format $type
                openssl pkey -inform $format -in $type.$format -passin file:passphrase | cmp - $type
                exits 1 openssl pkey -inform $format -in $type.$format -passin pass:wrong
            done
        done
        # With the first comment the secret section fills its last block, and with the second not.
        for comment in 'me@example.eu' 'me'; do
            saltflat convert --passphrase-file passphrase --format openssh --comment $comment \
                --out $comment ed25519.pem
            saltflat pubkey --format openssh --comment $comment --out $comment.pub ed25519
            ssh-keygen -y -P 'open sesame' -f $comment | cmp - $comment.pub
            exits 255 ssh-keygen -y -P wrong -f $comment
        done

        typing() { script -qec "saltflat keygen --format openssh --new-passphrase --out typed" /dev/null; }
        printf 'one\ntwo\n' | exits 2 typing
        test ! -e typed
        cat passphrase passphrase | typing
        ssh-keygen -y -P 'open sesame' -f typed
        exits 255 ssh-keygen -y -P '' -f typed
        "#,
    );
}

#[test]
#[ignore = "needs GNU time and script, and hashes 16 GiB"]
fn a_file_of_4_gib_takes_under_16_mib_and_shows_progress() {
    script(
        r#"
        truncate -s 4G huge
        saltflat keygen --out key
        for line in 'sign --key key --out sig' 'verify --key key --signature sig'; do
            TERM=xterm script -qec "env time -f %M -o kib saltflat $line huge" screen > /dev/null
            echo "$line: $(cat kib) KiB"
            test "$(cat kib)" -lt 16384
            grep -qE ' [1-9][0-9]%, .* left' screen
        done
        "#,
    );
}
