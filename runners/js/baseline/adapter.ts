import { serve } from "@tare/kit";
import { plainAgent } from "@tare/kit/plain";

serve(plainAgent);
