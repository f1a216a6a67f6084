package et.demo.sound;

import et.core.World;
import et.event.EventSystem;
import et.sound.SoundFailed;
import et.sound.SoundFinished;
import et.sound.SoundManager;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Plays files one after another: the end of each asks for the next. */
final class Playlist {
    private final SoundManager sounds;
    private final Iterator<String> files;
    private final List<String> problems = new ArrayList<>();
    private final CompletableFuture<Playlist> end = new CompletableFuture<>();

    private Playlist(SoundManager sounds, List<String> files) {
        this.sounds = sounds;
        this.files = files.iterator();
    }

    /** Returns the end of the last file, which fails if any could not be played, naming them all. */
    static CompletableFuture<?> start(World world, List<String> files) {
        var playlist = new Playlist(SoundManager.of(world), files);
        playlist.sounds.addSoundGroup("files", 1);
        EventSystem.of(world).subscribe(SoundFinished.class, finished -> playlist.playNext());
        EventSystem.of(world).subscribe(SoundFailed.class, playlist::skip);
        playlist.playNext();
        return playlist.end;
    }

    private void skip(SoundFailed failed) {
        problems.add(failed.message());
        playNext();
    }

    private void playNext() {
        if (files.hasNext()) {
            sounds.playSound(files.next(), "files");
        } else if (problems.isEmpty()) {
            end.complete(this);
        } else {
            end.completeExceptionally(new IllegalArgumentException(String.join(System.lineSeparator(), problems)));
        }
    }
}
