/** Loads handlers from a jar or a class folder, and swaps them into a running world. */
@NullMarked
package et.reload;

import org.jspecify.annotations.NullMarked;
