/** The system floor's machinery. Not exported. */
@NullMarked
package et.system.internal;

import org.jspecify.annotations.NullMarked;
