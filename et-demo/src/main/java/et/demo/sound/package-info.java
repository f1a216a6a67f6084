/** Sound groups and priorities, heard aloud or rendered to a file. */
@NullMarked
package et.demo.sound;

import org.jspecify.annotations.NullMarked;
