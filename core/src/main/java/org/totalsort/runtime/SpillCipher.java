package org.totalsort.runtime;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.totalsort.model.SortException;

/** Encrypts one job's temporary files with AES, under a key that never leaves its memory. Thread-safe. */
final class SpillCipher {
    private final SecretKeySpec key;
    private final AtomicLong files = new AtomicLong();

    SpillCipher() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        key = new SecretKeySpec(secret, "AES");
    }

    /** A number that sets one file's key stream apart from the others'. */
    long nextFile() {
        return files.getAndIncrement();
    }

    /** Encrypts or decrypts the block at a position of a file. A block has fewer counter values than bytes. */
    void apply(long file, long position, byte[] from, int fromAt, int length, byte[] to, int toAt) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            byte[] counter =
                    ByteBuffer.allocate(16).putLong(file).putLong(position).array();
            cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
            cipher.doFinal(from, fromAt, length, to, toAt);
        } catch (GeneralSecurityException e) {
            throw new SortException(SortException.Kind.OUTPUT, "cannot encrypt temporary files: " + e.getMessage(), e);
        }
    }
}
