// A Vulkan driver for tests: lavapipe, posing as a discrete card, with the faults that the environment names.
//
//   WAITS_UNTIL_LOSS     the device is lost at this wait
//   LARGEST_ALLOCATION   in bytes; any larger one fails
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

static PFN_vkAllocateMemory real_allocate;
static PFN_vkGetDeviceProcAddr real_device_function;
static PFN_vkGetPhysicalDeviceProperties real_properties;
static PFN_vkWaitSemaphores real_wait;

static int exceeds(const char *limit, unsigned long long amount) {
    return getenv(limit) && amount > strtoull(getenv(limit), NULL, 10);
}

static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *callbacks,
                         VkDeviceMemory *memory) {
    if (exceeds("LARGEST_ALLOCATION", info->allocationSize)) {
        fputs("an allocation fails\n", stderr);
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    return real_allocate(device, info, callbacks, memory);
}

static VkResult wait_for(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t timeout) {
    static atomic_ullong waits;
    VkResult result = real_wait(device, info, timeout);
    return exceeds("WAITS_UNTIL_LOSS", ++waits) ? VK_ERROR_DEVICE_LOST : result;
}

static void properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *out) {
    real_properties(device, out);
    if (getenv("LARGEST_ALLOCATION")) out->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name) {
    PFN_vkVoidFunction real = real_device_function(device, name);
    if (strcmp(name, "vkAllocateMemory") == 0) {
        real_allocate = (PFN_vkAllocateMemory)real;
        return (PFN_vkVoidFunction)allocate;
    }
    if (strcmp(name, "vkWaitSemaphores") == 0) {
        real_wait = (PFN_vkWaitSemaphores)real;
        return (PFN_vkVoidFunction)wait_for;
    }
    return real;
}

static void *lavapipe(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkVoidFunction real = ((PFN_vkGetInstanceProcAddr)lavapipe(__func__))(instance, name);
    if (real && strcmp(name, "vkGetDeviceProcAddr") == 0) {
        real_device_function = (PFN_vkGetDeviceProcAddr)real;
        return (PFN_vkVoidFunction)device_function;
    }
    if (real && strcmp(name, "vkGetPhysicalDeviceProperties") == 0) {
        real_properties = (PFN_vkGetPhysicalDeviceProperties)real;
        return (PFN_vkVoidFunction)properties;
    }
    return real;
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((VkResult(*)(uint32_t *))lavapipe(__func__))(version);
}
