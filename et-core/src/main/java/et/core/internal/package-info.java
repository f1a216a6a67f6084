/** The state that a world's modules share, and the ports through which the core calls them. Not exported. */
@NullMarked
package et.core.internal;

import org.jspecify.annotations.NullMarked;
